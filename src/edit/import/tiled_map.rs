//! A Tiled map as a floor plan: tile layers become heights, and objects become props and marks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Cursor};
use std::path::Path;

use tiled::{ChunkData, Layer, LayerTile, LayerType, Map, Object, ObjectShape, PropertyValue, TileLayer};
use toml::{Table, Value};

use super::draft::{Draft, table};
use super::floor_plan::{FloorPlan, Paint};
use super::marks::{self, Mark, Role, Thing};
use super::tiled_limits::Tally;
use super::{Error, Read};
use crate::edit::{Kind, point};
use crate::math::{self, Bounds, UP, Vec2, Vec3};
use crate::model;

/// What the tiled crate is told that the map is called, so that it asks for other files by their paths from there.
const MAP: &str = "<map>";
/// Metres that a zone or a blocker reaches above the floor and below it.
const VOLUME: (f32, f32) = (10.0, 2.0);

fn refuse<T>(message: impl ToString) -> Result<T, Error> {
    Err(Error::Original(message.to_string()))
}

pub fn read(bytes: &[u8], read: Read, draft: &mut Draft) -> Result<(), Error> {
    let map = load(bytes, read)?;
    if map.orientation != tiled::Orientation::Orthogonal {
        return refuse("only a square grid can be a floor plan; set Map > Map Properties > Orientation to Orthogonal");
    }
    let tile = match properties(&map.properties).get("tile_size").map_or(Some(1), Value::as_integer) {
        Some(metres @ 1..=100) if map.tile_width.min(map.tile_height) > 0 => metres as f32,
        _ => return refuse("the tiles have no usable size; make the map's `tile_size` 1 to 100 whole metres"),
    };
    let mut reader = Reader { plan: FloorPlan::new(tile), tile_layers: 0, objects: Vec::new(), draft };
    map.layers().try_for_each(|layer| reader.layer(layer, Vec2::zeros(), true))?;
    let Reader { plan, objects, .. } = reader;
    if plan.is_empty() {
        return refuse("the map has no tiles on a visible layer; paint the floor on a tile layer");
    }
    let scale = Vec2::new(tile / map.tile_width as f32, tile / map.tile_height as f32);
    let mut things = Vec::new();
    for (object, offset) in objects {
        things.extend(thing(&object, offset, scale, &plan, &mut draft.notes)?);
    }
    plan.write(draft)?;
    marks::write(things, draft)
}

fn load(bytes: &[u8], read: Read) -> Result<Map, Error> {
    let (read, tally) = (RefCell::new(read), RefCell::new(Tally::default()));
    let fetch = |path: &Path| {
        let found =
            if path == Path::new(MAP) { Some(bytes.to_vec()) } else { read.borrow_mut()(&path.to_string_lossy()) };
        let missing =
            || format!("the map needs the file {path:?}, which is missing; put it there, or embed it in the map");
        let sound = found.ok_or_else(missing).and_then(|xml| tally.borrow_mut().add(&xml).map(|()| xml));
        sound.map(Cursor::new).map_err(io::Error::other)
    };
    tiled::Loader::with_reader(fetch).load_tmx_map(MAP).or_else(|error| match error {
        tiled::Error::InvalidEncodingFormat { encoding, compression } => refuse(format_args!(
            "the tiles are stored as {}, which Sarsen cannot read; set Map > Map Properties > Tile Layer Format to CSV",
            compression.or(encoding).unwrap_or("XML".into())
        )),
        tiled::Error::ResourceLoadingError { err, .. } => refuse(err),
        other => refuse(format_args!("this is not a valid Tiled map ({other}); save it again from Tiled as .tmx")),
    })
}

fn properties(own: &tiled::Properties) -> Table {
    marks::tidy(raw(own))
}

/// In order of name.
fn raw(own: &tiled::Properties) -> BTreeMap<String, Value> {
    fn value(own: &PropertyValue) -> Option<Value> {
        Some(match own {
            PropertyValue::BoolValue(yes) => (*yes).into(),
            PropertyValue::FloatValue(float) => (*float).into(),
            PropertyValue::IntValue(whole) => (*whole).into(),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.as_str().into(),
            PropertyValue::ListValue(items) => Value::Array(items.iter().filter_map(value).collect()),
            PropertyValue::ClassValue { properties, .. } => raw(properties).into(),
            PropertyValue::ColorValue(_) | PropertyValue::ObjectValue(_) => return None,
        })
    }
    own.iter().filter_map(|(key, own)| Some((key.clone(), value(own)?))).collect()
}

struct Reader<'map, 'a> {
    plan: FloorPlan,
    tile_layers: u32,
    /// Each with its layer's offset in pixels.
    objects: Vec<(Object<'map>, Vec2)>,
    draft: &'a mut Draft,
}

impl<'map> Reader<'map, '_> {
    fn layer(&mut self, layer: Layer<'map>, offset: Vec2, shown: bool) -> Result<(), Error> {
        if !marks::is_wanted(&layer.name) {
            return Ok(());
        }
        if shown && !layer.visible {
            self.draft.notes.push(format!("the layer `{}` is hidden, so it is left out", layer.name));
        }
        let (offset, shown) = (offset + Vec2::new(layer.offset_x, layer.offset_y), shown && layer.visible);
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.layer(inner, offset, shown))?,
            LayerType::Objects(objects) if shown => self.objects.extend(objects.objects().map(|own| (own, offset))),
            LayerType::Tiles(tiles) => {
                // A hidden layer is counted, so that hiding one does not lower the others.
                let usual = Paint { height: Some(self.tile_layers as f32), ..Paint::default() };
                self.tile_layers += 1;
                if shown {
                    self.tiles(&layer, &tiles, usual)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Layer, tiles: &TileLayer, usual: Paint) -> Result<(), Error> {
        let paint = |own: &tiled::Properties, word: &str| {
            Paint::read(properties(own), word).or_else(|error| {
                refuse(format_args!(
                    "the layer `{}` or a tile on it has a wrong property: {}; correct it",
                    layer.name,
                    error.to_string().trim().replace('\n', " ")
                ))
            })
        };
        let of_layer = paint(&layer.properties, &layer.name)?.or(usual);
        let mut known = BTreeMap::new();
        for (place, tile) in placed(tiles) {
            let key = (tile.tileset_index(), tile.id());
            if let Entry::Vacant(unknown) = known.entry(key) {
                let own = tile.get_tile().map(|tile| paint(&tile.properties, &tile.user_type));
                unknown.insert(own.transpose()?.unwrap_or_default().or(of_layer));
            }
            self.plan.paint(place, known[&key]);
        }
        Ok(())
    }
}

fn placed<'a>(tiles: &TileLayer<'a>) -> impl Iterator<Item = ([i32; 2], LayerTile<'a>)> {
    let [wide, deep] = [ChunkData::WIDTH, ChunkData::HEIGHT].map(|side| side as i32);
    let areas: Vec<_> = match tiles {
        TileLayer::Finite(all) => vec![([0, 0], [all.width() as i32, all.height() as i32])],
        TileLayer::Infinite(all) => all.chunks().map(|((x, y), _)| ([x * wide, y * deep], [wide, deep])).collect(),
    };
    let rows = areas.into_iter().flat_map(|([x, y], [wide, deep])| (y..y + deep).map(move |y| (x..x + wide, y)));
    rows.flat_map(|(columns, y)| columns.map(move |x| [x, y]))
        .filter_map(|[x, y]| Some(([x, y], tiles.get_tile(x, y)?)))
}

/// `scale` is metres a pixel. The map's down is the level's +z.
fn thing(
    object: &Object,
    offset: Vec2,
    scale: Vec2,
    plan: &FloorPlan,
    notes: &mut Vec<String>,
) -> Result<Option<Thing>, Error> {
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let of_tile = tile.as_ref().map_or("", |tile| &tile.user_type);
    let class = if object.user_type.is_empty() { of_tile } else { &object.user_type }.trim().to_lowercase();
    let unnamed = format!("{} #{}", if class.is_empty() { "object" } else { &class }, object.id());
    let name = if object.name.trim().is_empty() { &unnamed } else { &object.name };
    if !object.visible || !marks::is_wanted(name) {
        return Ok(None);
    }
    let (pixels, is_round) = match object.shape {
        ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height } => {
            (Vec2::new(width, height), false)
        }
        ObjectShape::Ellipse { width, height } => (Vec2::new(width, height), true),
        ObjectShape::Point(..) => (Vec2::zeros(), false),
        ObjectShape::Text { .. } => return Ok(None),
        _ => {
            notes.push(format!("`{name}` is a line or a polygon, so it is left out; use rectangles"));
            return Ok(None);
        }
    };
    let mut own = tile.as_ref().map(|tile| raw(&tile.properties)).unwrap_or_default();
    own.extend(raw(&object.properties));
    own.entry("type".to_owned()).or_insert(class.as_str().into());
    let mut mark = Mark::new(name, own)?;
    let role = mark.role.unwrap_or(Role::Is(Kind::Prop));
    // A class that is no role may be a built-in model.
    mark.properties.remove("type");
    let stock = [class, name.to_lowercase()].into_iter().find(|word| model::built_in(word).is_some());
    let mut body = stock.map_or(table([]), |stock| table([("model", stock.into())]));

    // An object turns clockwise about its top left corner, or a tile about its bottom left.
    let level = |pixels: Vec2| Vec3::new(pixels.x * scale.x, 0.0, pixels.y * scale.y);
    let (turn, span) = (-object.rotation, level(pixels));
    let reach = if object.get_tile().is_some() { Vec3::new(span.x, 0.0, -span.z) } else { span };
    let corner = |x: f32, z: f32| {
        let own = Vec3::new(reach.x * x, 0.0, reach.z * z);
        level(Vec2::new(object.x, object.y) + offset) + math::rotation(UP, turn.to_radians()) * own
    };
    let mut metres = |key: &str| match mark.properties.remove(key).map(Value::try_into::<f32>) {
        Some(Err(_)) => refuse(format_args!("`{key}` of `{name}` is not a number; give it in metres")),
        number => Ok(number.and_then(Result::ok)),
    };
    let (elevation, height) = (metres("elevation")?, metres("height")?);
    let at = corner(0.5, 0.5) + UP * (plan.height(corner(0.5, 0.5)) + elevation.unwrap_or(0.0));
    let mut bounds = Bounds::around([corner(0.0, 0.0), corner(1.0, 0.0), corner(0.0, 1.0), corner(1.0, 1.0)]);
    (bounds.min.y, bounds.max.y) = (at.y - elevation.map_or(VOLUME.1, |_| 0.0), at.y + height.unwrap_or(VOLUME.0));
    let has_model = body.contains_key("model") || mark.properties.contains_key("model");
    if span.x > 0.0 && span.z > 0.0 && (height.is_some() || !has_model) {
        let usual = if role == Role::Is(Kind::Stone) { 2.0 } else { 1.0 };
        let span = if is_round { Vec3::repeat(span.x.min(span.z)) } else { span };
        body.insert("size".into(), point(Vec3::new(span.x, height.unwrap_or(usual), span.z)));
        body.extend((is_round && role == Role::Is(Kind::Prop)).then(|| ("shape".to_owned(), "cylinder".into())));
    }
    Ok(Some(Thing { mark, role, at, turn_deg: turn, bounds, body }))
}
