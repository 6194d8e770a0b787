//! Random edits: undoing them gives the first file, and saving them gives the level that was on the screen.

use fastrand::Rng;
use sarsen::edit::schema::{self, BEHAVIOURS, Type};
use sarsen::edit::{self, Document, Fragment, Id, Kind, Motion, Part, Refusal, catalogue, terrain};
use sarsen::ground::Ground;
use sarsen::level::{self, Level, Material, Verb};
use sarsen::math::Vec3;
use sarsen::present::Sketch;
use sarsen::scene::View;

/// Every way of writing a level that the editor has to live with.
const AWKWARD: &str = r#"# A heading.
Version = 1
NAME = 'Awkward'   # beside a key
crew.at = [0, 0.0, 1e1]
theme = "Desert"
crew.groups = [2, 2]
prop = [ # after the bracket
  { Name = "Mat", at = [1, 0, 1], plate = {} }, # the mat
  # The gate.
  {at=[2,0,2],moves.path=[[2,3,2]],when="mat"}, # the last
]

[[Ground]]
# Inside a table.
from = [-8, -3, -16] # a corner
TO = [
    8, # east
    0, 14,
]

[[stone]]
at = [0, 0, 6]
[stone.target]
# Its home.
at = [0, 0, -10]

# More ground, after the stone.
[[Ground]]
from = [8, -3, -4]
to = [20, 2, 4]
ramp = "+X"

[[camera.shot]]
kind = "opening"
[[camera.shot.points]]
eye = [0, 9, 20]
look_at = [0, 0, 0]
# The end."#;

fn files() -> Vec<String> {
    let mut all = vec![AWKWARD.to_owned(), format!("\u{feff}{}\r\n", AWKWARD.replace('\n', "\r\n"))];
    all.push("version = 1\nname = \"x\"\ncrew = { at = [0, 0, 0] }\ncamera = { angle = 30 }\nstone = []\n".to_owned());
    all.extend(["first-stones", "busy", "plate"].map(|id| level::built_in(id).unwrap().to_owned()));
    all
}

fn place(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32() * 40.0 - 20.0, rng.i32(-2..4) as f32, rng.f32() * 40.0 - 20.0)
}

fn any_value(kind: Type, rng: &mut Rng) -> toml::Value {
    match kind {
        Type::Number(..) => edit::number([0.0, -3.0, 0.5, 40.0, 3999.0, 5000.0][rng.usize(..6)]),
        Type::Whole => rng.i64(0..300).into(),
        Type::Flag => rng.bool().into(),
        Type::Text | Type::Name | Type::Model => ["mat", "oak", "a \"b\"\n# c", "é'"][rng.usize(..4)].into(),
        Type::Choice(words) => words[rng.usize(..words.len())].into(),
        Type::Point | Type::Size => edit::point(place(rng)),
        Type::List(item) => (0..rng.usize(..3)).map(|_| any_value(*item, rng)).collect::<Vec<_>>().into(),
        Type::Table(keys) => {
            toml::Table::from_iter(keys.iter().map(|own| (own.key.to_owned(), any_value(own.kind, rng)))).into()
        }
    }
}

fn any_edit(document: &mut Document, rng: &mut Rng) -> Result<(), Refusal> {
    let level = document.level().clone();
    let mut parts: Vec<Part> = edit::bodies(&level).map(|(part, _)| part).collect();
    parts.extend(edit::dots(&level).into_iter().map(|(part, _)| part).chain([Id::LEVEL.into(), Id::CAMERA.into()]));
    let some: Vec<_> = (0..rng.usize(1..4)).map(|_| parts[rng.usize(..parts.len())].clone()).collect();
    let (id, other, at) = (some[0].id, some[some.len() - 1].id, place(rng));
    let keys: Vec<_> =
        schema::fields(id.kind).iter().chain(BEHAVIOURS.iter().filter(|_| id.kind == Kind::Prop)).collect();
    let (field, entries) = (keys[rng.usize(..keys.len())], catalogue::entries());
    let cells = [at, place(rng)].map(sarsen::ground::cell_of);
    let material = [Material::Ice, Material::Air, Material::Wood][rng.usize(..3)];
    match rng.usize(..15) {
        0..=2 => document.set(id, field.key, any_value(field.kind, rng)),
        3 => document.unset(id, field.key),
        4 => document
            .transform(&some, &Motion { turn_deg: rng.f32() * 360.0, scale: 0.5 + rng.f32(), ..Motion::shift(at) }),
        5 => document.delete(&some),
        6 => {
            document.paste(&Fragment::parse(&entries[rng.usize(..entries.len())].text)?, at, 45.0, Some("L")).map(drop)
        }
        7 => document
            .paste(&Fragment::parse(&Fragment::of(document, &edit::owners(&some))?.0.text())?, at, 0.0, None)
            .map(drop),
        8 => document.build(&terrain::ramp(&Ground::sketch(&level), cells[0], cells[1], at.y, 1.0, material)).map(drop),
        9 => document.build(&terrain::block(cells[0], cells[1], [-3.0, at.y], material)).map(drop),
        10 => document.reorder(id, rng.usize(..3)).map(drop),
        11 => document.wire(id, other, "when").map(drop),
        12 => document.extend_path(id, at, place(rng)).map(drop),
        13 => document.order(rng.usize(..3), Verb::Go, None, Some(at)).map(drop),
        _ => document.stretch(id, rng.usize(..3), 1.0, at.y),
    }
}

/// All of a level that its file says.
fn said(level: &Level) -> String {
    format!("{:?}", Level { models: Default::default(), source: Default::default(), ..level.clone() })
}

#[test]
fn any_edits_undone_give_the_first_file_byte_for_byte_and_redone_give_the_last() {
    for (seed, first) in (0..60).zip(files().iter().cycle()) {
        let (mut rng, mut document) = (Rng::with_seed(seed), Document::parse("test", first).unwrap());
        assert_eq!(&document.text(), first);
        for _ in 0..40 {
            _ = any_edit(&mut document, &mut rng);
            match rng.usize(..8) {
                0 => document.cancel(),
                1 => _ = document.undo(),
                2 => {}
                _ => document.commit(),
            }
        }
        document.commit();
        while document.redo() {}
        let last = document.text();
        assert_ne!(&last, first, "seed {seed}");
        while document.undo() {}
        assert_eq!(&document.text(), first, "seed {seed}");
        assert_eq!(said(document.level()), said(&Level::unchecked("test", first).unwrap()), "seed {seed}");
        while document.redo() {}
        assert_eq!(document.text(), last, "seed {seed}");
    }
}

#[test]
fn saving_and_loading_gives_the_same_level_after_every_edit() {
    for (seed, first) in (100..160).zip(files().iter().cycle()) {
        let (mut rng, mut document) = (Rng::with_seed(seed), Document::parse("test", first).unwrap());
        for step in 0..30 {
            _ = any_edit(&mut document, &mut rng);
            let text = document.text();
            let loaded = Level::unchecked("test", &text).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
            assert_eq!(said(&loaded), said(document.level()), "seed {seed}, step {step}\n{text}");
        }
    }
}

#[test]
fn a_sketch_that_follows_any_edits_has_the_ground_of_a_fresh_one_and_its_problems_can_be_listed() {
    for (seed, first) in (200..206).zip(files().iter().cycle()) {
        let (mut rng, mut document) = (Rng::with_seed(seed), Document::parse("test", first).unwrap());
        let shown = |document: &Document| edit::Layers::default().split(document.level()).0;
        let mut sketch = Sketch::new(shown(&document));
        for _ in 0..40 {
            _ = any_edit(&mut document, &mut rng);
            sketch.revise(shown(&document));
            sketch.work(&View::default());
            assert!(!sketch.scene(View::default(), 0.1, 0, None).moving.is_empty());
            assert!(document.troubles(Some(sketch.ground())).len() >= document.problems().len());
        }
        let fresh = Ground::sketch(document.level());
        for cell in terrain::cells([-70, -70], [70, 70]) {
            assert_eq!(sketch.ground().column(cell), fresh.column(cell), "seed {seed}, cell {cell:?}");
        }
    }
}
