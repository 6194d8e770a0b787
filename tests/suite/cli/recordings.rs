//! `solve` and `verify`.

use serde_json::json;

use super::Desk;
use crate::replay::YARD;

#[test]
fn the_first_level_is_solved_and_verifies_even_when_rewound() {
    let desk = Desk::new();
    desk.run("solve first-stones -o new/folder/run.sarsen").assert(0, "won in");
    let found = &desk.run("verify --rewind --json new").assert(0, "").json()[0];
    assert_eq!(
        (&found["matches"], &found["won"], &found["labels"]),
        (&json!(true), &json!(true), &json!(["autopilot"]))
    );
}

#[test]
fn a_level_that_cannot_be_won_fails_with_the_order_and_still_gives_a_recording() {
    let desk = Desk::new();
    desk.write("wall.toml", format!("{YARD}\n[[ground]]\nfrom = [-7, 0, 0]\nto = [7, 3, 1]\n"));
    desk.run("solve wall.toml -o run.sarsen").assert(1, "order 1");
    desk.run("verify run.sarsen").assert(0, "not won");
}

#[test]
fn a_recording_needs_nothing_beside_it() {
    let desk = Desk::new();
    desk.write("own/parts/box.glb", sarsen::model::built_in("barrel").unwrap());
    desk.write("own/level.toml", YARD.replace("\"crate\"", "\"parts/box.glb\""));
    desk.run("solve own/level.toml -o run.sarsen").assert(0, "");
    std::fs::remove_dir_all(desk.path("own")).unwrap();
    desk.run("verify run.sarsen").assert(0, "matches");
}

#[test]
fn verify_goes_through_a_folder_and_exits_with_the_worst_that_it_found() {
    let desk = Desk::solved();
    let bytes = desk.read("run.sarsen");
    desk.write("all/a.sarsen", &bytes);
    desk.write("all/deep/B.SARSEN", &bytes[..bytes.len() - 2000]);
    desk.write("all/notes.txt", "not a recording");
    let list = desk.run("verify --json all").assert(1, "damaged or cut short").json();
    assert_eq!(Vec::from_iter(list.as_array().unwrap().iter().map(|own| own["matches"].clone())), [true, false]);
    desk.run("verify all all/notes.txt").assert(2, "not a Sarsen recording").assert(2, "a.sarsen: matches");
    std::fs::create_dir(desk.path("empty")).unwrap();
    desk.run("verify empty").assert(2, "no .sarsen recording");
}

#[test]
fn verify_on_an_edited_level_tells_what_changed() {
    let desk = Desk::solved();
    desk.write("moved.toml", YARD.replace("[0, 0, -2]", "[0, 0, -5]"));
    desk.run("verify run.sarsen --level moved.toml").assert(1, "it was won in").assert(1, "now it is not won");
    desk.write("far.toml", format!("{YARD}\n[camera]\ndistance = 30\n"));
    desk.run("verify run.sarsen --level far.toml").assert(0, "same result").assert(0, "mean distance");
}

#[test]
fn no_command_writes_over_its_input() {
    let desk = Desk::solved();
    let recording = desk.read("run.sarsen");
    for words in
        ["solve yard.toml -o ./yard.toml", "report run.sarsen -o run.sarsen", "render run.sarsen -o run.sarsen"]
    {
        desk.run(words).assert(2, "error");
    }
    assert!(desk.read("yard.toml") == YARD.as_bytes() && desk.read("run.sarsen") == recording);
}

#[test]
fn the_monkey_finds_no_fault_in_a_sound_level_and_keeps_no_recording() {
    let desk = Desk::new();
    desk.run("monkey yard.toml lever --ticks 900").assert(0, "yard.toml: no fault in 900 ticks\nlever: no fault");
    assert!(!desk.path("home").exists());
}
