//! What an edit does to the lines of a file.

use sarsen::edit::schema::{self, Absent, BEHAVIOURS, Field, Type};
use sarsen::edit::{Document, Id, Kind, Motion, point};
use sarsen::level;
use sarsen::math::Vec3;

use super::starter;

#[test]
fn an_edit_changes_only_its_own_line_whatever_the_line_ends() {
    let unix = level::built_in("first-stones").unwrap().replacen("[crew]", "[CREW]  # the gang", 1);
    let mixed = unix.lines().zip(["\n", "\r\n", "\r\n"].into_iter().cycle()).flat_map(<[&str; 2]>::from).collect();
    for first in [unix.clone(), format!("\u{feff}{}", unix.replace('\n', "\r\n")), mixed] {
        let mut document = Document::parse("test", &first).unwrap();
        document.transform(&[Id::CREW.into(), Kind::Prop.at(0).into()], &Motion::shift(Vec3::x() * 0.5)).unwrap();
        document.set(Kind::Prop.at(0), "turn", 10).unwrap();
        let (before, after) = (first.split_inclusive('\n'), document.text());
        assert_eq!(before.clone().count(), after.split_inclusive('\n').count());
        let changed: Vec<_> =
            before.zip(after.split_inclusive('\n')).filter(|(a, b)| a != b).map(|(_, b)| b.trim()).collect();
        assert_eq!(changed.len(), 2, "{changed:?}");
        assert!(changed[0].ends_with("turn = 10 },") && !changed[0].contains(" ,"), "{changed:?}");
    }
}

#[test]
fn every_key_at_the_top_of_the_file_reaches_the_level() {
    let mut document = starter();
    for (key, value) in [("name", "'x'"), ("theme", "'desert'"), ("hint", "'y'"), ("par", "30")] {
        document.set(Id::LEVEL, key, value.parse::<toml::Value>().unwrap()).unwrap();
    }
    let reopened = Document::parse("test", &document.text()).unwrap();
    assert_eq!(format!("{:?}", document.level()), format!("{:?}", reopened.level()));
}

#[test]
fn comments_outlive_the_object_that_they_stand_before_and_stay_beside_their_own() {
    let text = "version = 1\nname = 'x'\nprop = [\n  { at = [1, 0, 0] }, # one\n  { at = [2, 0, 0] }, # two\n]\n[crew]\nat = [0, 0, 0]\n";
    let mut document = Document::parse("test", text).unwrap();
    document.add(Kind::Prop, [("at".to_owned(), point([3.0, 0.0, 0.0]))].into_iter().collect()).unwrap();
    document.remove(Kind::Prop.at(1)).unwrap();
    let text = document.text();
    assert!(text.contains("[1, 0, 0] }, # one\n") && text.contains("# two\n  { at = [3, 0, 0] },\n]"), "{text}");
}

#[test]
fn an_edit_past_a_limit_or_of_the_wrong_type_is_refused_and_changes_nothing() {
    let mut document = starter();
    assert!(document.set(Kind::Ground.at(0), "to", point([3000.0, 0.0, 3000.0])).unwrap_err().0.contains("at most"));
    assert!(document.set(Kind::Stone.at(0), "hands", "many").is_err());
    assert!(document.unset(Id::CREW, "at").is_err());
    assert_eq!((document.text(), document.can_undo()), (starter().text(), false));
}

/// The loader lists the keys or choices that it knows when it is given one that it does not.
fn known(document: &Document, id: Id, key: &str) -> Vec<String> {
    let refusal = document.clone().set(id, key, "qqqqqqqq").unwrap_err().0;
    let mut words: Vec<_> = refusal.split_once("one of: ").expect(&refusal).1.split(", ").map(str::to_owned).collect();
    words.sort();
    words
}

fn covers(document: &Document, id: Id, path: &str, fields: &[&Field]) {
    const ELSEWHERE: [&str; 10] =
        ["crew", "camera", "ground", "stone", "prop", "checkpoint", "plan", "zone", "blocker", "shot"];
    let mut keys = known(document, id, &format!("{path}qqqqqqqq"));
    keys.retain(|key| id.kind.is_list() || !ELSEWHERE.contains(&key.as_str()));
    let mut own: Vec<_> = fields.iter().map(|field| field.key).collect();
    own.sort();
    assert_eq!(own, keys, "{id} {path}");
    for field in fields {
        let (key, mut filled) = (format!("{path}{}", field.key), document.clone());
        if field.absent != Absent::Never {
            filled.set(id, &key, field.usual().unwrap()).unwrap();
        }
        if matches!(field.absent, Absent::Default(text) if text != "''") && document.get(id, &key).is_none() {
            assert_eq!(format!("{:?}", filled.level()), format!("{:?}", document.level()), "the default of {key}");
        }
        match field.kind {
            Type::Choice(words) => words.iter().for_each(|word| filled.set(id, &key, *word).unwrap()),
            Type::Table(inner) => covers(&filled, id, &format!("{key}."), &inner.iter().collect::<Vec<_>>()),
            Type::List(Type::Table(inner)) => {
                covers(&filled, id, &format!("{key}.0."), &inner.iter().collect::<Vec<_>>())
            }
            _ => {}
        }
    }
}

#[test]
fn the_inspector_knows_every_key_of_the_format_and_its_default() {
    let extra = "[[prop]]\nat = [0, 0, 0]\n[[checkpoint]]\nat = [0, 0, 0]\n[[plan]]\ndo = 'wait'\n\
        [[camera.zone]]\nfrom = [0, 0, 0]\nto = [1, 1, 1]\n[[camera.blocker]]\nfrom = [0, 0, 0]\nto = [1, 1, 1]\n\
        [[camera.shot]]\nkind = 'opening'\npoints = [{ eye = [0, 9, 9], look_at = [0, 0, 0] }]\n";
    let document = Document::parse("test", &(starter().text() + extra)).unwrap();
    for kind in Kind::LISTS.into_iter().chain([Kind::Level, Kind::Crew, Kind::Camera]) {
        let fields = schema::fields(kind).iter().chain(BEHAVIOURS.iter().filter(|_| kind == Kind::Prop));
        covers(&document, kind.at(0), "", &fields.collect::<Vec<_>>());
    }
}
