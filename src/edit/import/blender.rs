//! A glTF scene as a level. Marked objects become its tables, and all the others are joined into a few large props.

use toml::Value;

use super::draft::{self, Draft, table};
use super::marks::{self, Mark, Role, Suffix, Thing};
use super::pieces::{Pieces, is_its_own_hull};
use super::{Error, Read};
use crate::edit::Kind;
use crate::edit::naming::Namer;
use crate::math::{self, Bounds, Mat4, Vec3};
use crate::model::{self, Node};

/// The longest side that a prop may have, in metres, less a little for rounding.
const LONGEST_SIDE: f32 = 199.9;
/// Properties that an object can have and still be a part of the course.
const COURSE_KEYS: [&str; 2] = ["material", "solid"];
const USUAL_MATERIAL: &str = "rock";
/// Blender's own settings, which some versions export as properties.
const BLENDERS_OWN: [&str; 3] = ["cycles", "cycles_visibility", "_RNA_UI"];

/// A node, with the meshes of those below it if it has a role.
struct Object {
    mark: Mark,
    level_from_own: Mat4,
    pieces: Pieces,
}

pub fn read(bytes: &[u8], read: Read, draft: &mut Draft) -> Result<(), Error> {
    let objects = gather(model::nodes(bytes, read, marks::is_wanted)?)?;
    let has_suffixes = objects.iter().any(|object| !object.pieces.solid.is_empty());
    let (marked, course): (Vec<_>, Vec<_>) = objects.into_iter().partition(|object| object.mark.role.is_some());
    let mut things = join_course(course, has_suffixes, draft)?;
    for object in marked {
        things.push(object.into_thing(draft)?);
    }
    marks::write(things, draft)
}

fn gather(nodes: Vec<Node>) -> Result<Vec<Object>, Error> {
    let mut objects = Vec::<Object>::new();
    // For each node, the object with a role that it is a part of.
    let mut owners = Vec::<Option<usize>>::new();
    for Node { name, parent, scene_from_own, extras, parts } in nodes {
        let own = extras.into_iter().filter(|(key, _)| !BLENDERS_OWN.contains(&key.as_str()));
        let properties = own.filter_map(|(key, value)| Some((key, Value::try_from(value).ok()?)));
        let mut mark = Mark::new(if name.trim().is_empty() { "object" } else { &name }, properties)?;
        let owner = parent.and_then(|parent| owners[parent]);
        let is_convex = matches!(mark.suffix, Some(Suffix::Collides { convex: true, .. }));
        let acts =
            |key: &String| draft::keys(Kind::Prop).contains(&key.as_str()) && !COURSE_KEYS.contains(&key.as_str());
        if mark.properties.keys().any(acts) || (is_convex && owner.is_none() && !is_its_own_hull(&parts)) {
            mark.role.get_or_insert(Role::Is(Kind::Prop));
        }
        let pieces = match mark.suffix {
            Some(Suffix::Collides { drawn: false, .. }) => Pieces { drawn: Vec::new(), solid: parts },
            Some(_) => Pieces { drawn: parts.clone(), solid: parts },
            None => Pieces { drawn: parts, solid: Vec::new() },
        };
        owners.push(if mark.role.is_some() { Some(objects.len()) } else { owner });
        match owner.filter(|_| mark.role.is_none()) {
            Some(owner) => objects[owner].pieces.extend(pieces),
            None => objects.push(Object { mark, level_from_own: scene_from_own, pieces }),
        }
    }
    Ok(objects)
}

impl Object {
    fn into_thing(self, draft: &mut Draft) -> Result<Thing, Error> {
        let Self { mark, level_from_own, mut pieces } = self;
        let role = mark.role.unwrap_or(Role::Is(Kind::Prop));
        // From its own x, which a tilt about that axis leaves alone.
        let across = level_from_own.column(0).xyz();
        let turn = math::flat_unit(across).map_or(0.0, |across| math::atan2(-across.z, across.x));
        if pieces.is_empty() {
            // Blender draws an empty as a cube that reaches 1 each way.
            let corners = (0..8).map(|bits| Vec3::from_fn(|axis, _| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 }));
            let at = level_from_own.column(3).xyz();
            let bounds = match role {
                Role::Is(Kind::Checkpoint) => Bounds::around([at]),
                _ => Bounds::around(corners.map(|corner| at + level_from_own.transform_vector(&corner))),
            };
            return Ok(Thing { mark, role, at, turn_deg: turn.to_degrees(), bounds, body: table([]) });
        }
        let is_mesh =
            matches!(mark.suffix, Some(Suffix::Collides { convex: false, .. })) && role == Role::Is(Kind::Prop);
        if is_mesh {
            pieces.weld();
        }
        let shape = pieces.body(turn);
        let has = |key| mark.properties.contains_key(key);
        let body = match role {
            _ if has("model") => shape.as_size(),
            // The game carves its own shapes.
            Role::Is(Kind::Stone) if has("shape") || shape.is_plain_box() => shape.as_size(),
            Role::Is(Kind::Stone) => shape.as_model(&mark.name, draft)?,
            Role::Is(Kind::Prop) => {
                let form = if is_mesh { "mesh" } else { "hull" };
                let form = if shape.is_plain_box() { "box" } else { form };
                shape.as_model(&mark.name, draft)?.into_iter().chain(table([("shape", form.into())])).collect()
            }
            _ => table([]),
        };
        Ok(Thing { mark, role, at: shape.at, turn_deg: turn.to_degrees(), bounds: pieces.bounds(), body })
    }
}

/// One prop for each material, since a stone slides cleanly only within a mesh, and one for what is only drawn. In a
/// scene that `has_suffixes`, only what has one is solid.
fn join_course(objects: Vec<Object>, has_suffixes: bool, draft: &mut Draft) -> Result<Vec<Thing>, Error> {
    let (mut groups, mut scenery) = (Vec::<(Option<String>, Pieces, Bounds)>::new(), Vec::new());
    for Object { mark, mut pieces, .. } in objects.into_iter().filter(|object| !object.pieces.is_empty()) {
        let mut keys = table([("material", USUAL_MATERIAL.into())]);
        marks::take_properties(&mark, Kind::Prop, &mut keys, &mut draft.notes);
        let is_solid = keys.get("solid").and_then(Value::as_bool).unwrap_or(!has_suffixes || mark.suffix.is_some());
        if !is_solid {
            pieces.solid.clear();
            scenery.push(mark.name.clone());
        } else if pieces.solid.is_empty() {
            pieces.solid = pieces.drawn.clone();
        }
        let bounds = pieces.bounds();
        if bounds.size().max() > LONGEST_SIDE {
            let remedy = "cut it into pieces of under 200 m, or end its name with -noimp";
            return Err(Error::Original(format!("`{}` is too large; {remedy}", mark.name)));
        }
        let material = is_solid.then(|| keys["material"].as_str().unwrap_or(USUAL_MATERIAL).to_lowercase());
        let fits = |room: &Bounds| room.union(&bounds).size().max() <= LONGEST_SIDE;
        match groups.iter_mut().find(|(own, _, room)| *own == material && fits(room)) {
            Some((_, group, room)) => {
                group.extend(pieces);
                *room = room.union(&bounds);
            }
            None => groups.push((material, pieces, bounds)),
        }
    }
    if has_suffixes && !scenery.is_empty() {
        let more = if scenery.len() > 5 { format!(" and {} more", scenery.len() - 5) } else { String::new() };
        scenery.truncate(5);
        draft.notes.push(format!("drawn but not solid, having no -col: {}{more}", scenery.join(", ")));
    }
    let (mut things, mut namer) = (Vec::new(), Namer::default());
    for (material, mut pieces, _) in groups.into_iter().filter(|(_, pieces, _)| !pieces.is_empty()) {
        let name = material.as_ref().map_or("scenery".to_owned(), |material| format!("course-{material}"));
        let name = namer.claim(&name);
        pieces.weld();
        let shape = pieces.body(0.0);
        let mut body = shape.as_model(&name, draft)?;
        body.extend(match material {
            Some(material) => table([("shape", "mesh".into()), ("material", material.into())]),
            None => table([("solid", false.into())]),
        });
        let (mark, role) = (Mark::new(&name, [])?, Role::Is(Kind::Prop));
        things.push(Thing { mark, role, at: shape.at, turn_deg: 0.0, bounds: pieces.bounds(), body });
    }
    Ok(things)
}
