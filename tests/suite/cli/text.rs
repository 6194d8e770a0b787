//! `levels`, `check`, `trace`, `shoot` and `bench`, and what every command owes its user.

use serde_json::{Value, json};

use super::Desk;
use crate::replay::YARD;

#[test]
fn every_listed_level_passes_its_check() {
    let desk = Desk::new();
    let (some, all) = (desk.run("levels").out, desk.run("levels --all").out);
    assert!(some.contains("first-stones\n") && !some.contains("busy") && all.contains("busy\n"));
    desk.run(&format!("check {all}")).assert(0, "first-stones: no problems");
}

#[test]
fn check_gives_file_line_and_remedy_and_carries_on_to_the_next_file() {
    let desk = Desk::new();
    desk.write("typo.toml", YARD.replace("hint", "hnit"));
    desk.run("check typo.toml yard.toml")
        .assert(1, "typo.toml:4: ")
        .assert(1, "did you mean `hint`")
        .assert(1, "yard.toml: no problems");
    let list = desk.run("check --json typo.toml yard.toml").json();
    assert_eq!((&list[0]["problems"][0]["line"], &list[1]["problems"]), (&json!(4), &json!([])));
    assert_eq!(list[1]["bounds"], json!([[-7.0, -2.0, -8.0], [7.0, 2.0, 11.0]]));
    assert!(list[1]["triangles"].as_u64().unwrap() > 1000);
    desk.run("check missing.toml").assert(2, "sarsen levels");
}

#[test]
fn check_measures_a_model_and_refuses_a_broken_one() {
    let (desk, bytes) = (Desk::new(), sarsen::model::built_in("crate").unwrap());
    desk.write("BOX.GLB", bytes);
    desk.write("cut.glb", &bytes[..100]);
    let list = desk.run("check --json BOX.GLB cut.glb").assert(1, "export it again").json();
    assert_eq!(list[0]["triangles"], sarsen::model::Model::from_gltf(bytes, &mut |_| None).unwrap().triangles().len());
}

#[test]
fn a_level_from_windows_or_from_standard_input_plays_the_same() {
    let desk = Desk::solved();
    desk.write("windows.toml", format!("\u{feff}{}", YARD.replace('\n', "\r\n")));
    desk.run("solve windows.toml -o windows.sarsen").assert(0, "");
    desk.pipe("solve - -o piped.sarsen", YARD).assert(0, "");
    let traces = ["run", "windows", "piped"].map(|name| desk.run(&format!("trace {name}.sarsen")).out);
    assert!(traces[0] == traces[1] && traces[0] == traces[2]);
}

#[test]
fn shooting_a_trace_gives_the_camera_that_the_player_saw() {
    let desk = Desk::solved();
    let trace = desk.run("trace run.sarsen").out;
    assert_eq!(desk.run("verify --json run.sarsen").json()[0]["ticks"], trace.lines().count() - 1);
    let lines = |text: &str| Vec::from_iter(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let (ticks, poses) = (lines(&trace), lines(&desk.pipe("shoot -", &trace).out));
    assert_eq!(poses.len(), ticks.len() - 1);
    for (tick, pose) in ticks[1..].iter().zip(&poses).take(200) {
        assert!(
            (0..3).all(|axis| (tick["camera"]["eye"][axis].as_f64().unwrap() - pose["eye"][axis].as_f64().unwrap())
                .abs()
                < 0.1)
        );
    }
    assert_eq!(desk.pipe("shoot --foresight -", &trace).out.lines().count(), poses.len());
}

#[test]
fn a_malformed_track_gets_its_line_number_and_no_poses() {
    let desk = Desk::solved();
    let start: Vec<_> = desk.run("trace run.sarsen").out.lines().take(2).map(str::to_owned).collect();
    assert_eq!(desk.pipe("shoot -", &format!("{}\n{{oops\n", start.join("\n"))).assert(2, "line 3").out, "");
}

#[test]
fn with_no_display_it_says_what_to_install_and_leaves_no_recording() {
    let desk = Desk::new();
    desk.run("play yard.toml").assert(2, "apt install xvfb");
    assert!(!desk.path("home").exists());
}

#[test]
fn bench_prints_its_figures_as_json() {
    let figures = Desk::new().run("bench camera --json").json();
    assert!(["camera_9_us", "camera_64_us"].iter().all(|key| figures[key].as_f64().unwrap() > 0.0));
}

#[test]
fn a_track_that_powershell_saved_as_utf_16_is_filmed_the_same() {
    let desk = Desk::solved();
    let trace = desk.run("trace run.sarsen").out;
    let wide = format!("\u{feff}{}", trace.replace('\n', "\r\n"));
    desk.write("wide.jsonl", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(desk.run("shoot wide.jsonl").assert(0, "eye").out, desk.pipe("shoot -", &trace).out);
}

#[test]
fn completions_know_the_commands_and_their_options() {
    Desk::new().run("completions bash").assert(0, "verify").assert(0, "--foresight");
}
