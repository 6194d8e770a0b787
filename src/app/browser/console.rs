//! What a script or a tester can ask of the page, as `sarsen.solve`, `sarsen.verify` and `sarsen.state`. Answers are
//! JSON, which web/page.js parses.

use std::cell::RefCell;
use std::path::Path;

use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::pilot::Pilot;
use crate::render::Gpu;
use crate::replay::Recording;
use crate::run::{self, Course, Run};
use crate::sim::Frame;
use crate::store;
use crate::ui::Game;

/// The event loop owns the game, so each frame leaves this behind.
#[derive(Default)]
struct Latest {
    graphics: String,
    title: String,
    frames: u64,
    played: Option<Frame>,
}

thread_local! {
    static LATEST: RefCell<Latest> = RefCell::default();
}

pub fn note_graphics(gpu: &Gpu) {
    LATEST.with_borrow_mut(|latest| latest.graphics = gpu.name());
}

pub fn note_frame(game: &Game) {
    LATEST.with_borrow_mut(|latest| {
        latest.frames += 1;
        (latest.title, latest.played) = (game.title(), game.run().map(|run| run.frame().clone()));
    });
}

/// What is on the screen.
#[wasm_bindgen]
pub fn state() -> String {
    let played = |frame: &Frame| {
        let stones: Vec<_> = frame.stones.iter().map(|stone| stone.place.at).collect();
        let people: Vec<Value> =
            frame.people.iter().map(|person| json!({ "group": person.group, "feet": person.feet })).collect();
        json!({ "tick": frame.tick, "won": frame.won, "stones": stones, "people": people })
    };
    LATEST.with_borrow(|Latest { graphics, title, frames, played: frame }| {
        json!({ "graphics": graphics, "title": title, "frames": frames, "run": frame.as_ref().map(played) }).to_string()
    })
}

/// The autopilot's recording of a level, whether or not it wins.
#[wasm_bindgen]
pub fn solve(level: &str) -> Result<Vec<u8>, JsError> {
    let course = Course::new(store::load_level(Path::new(level))?);
    let (mut run, mut pilot) = (Run::unattended(&course), Pilot::new(course.level.clone(), course.ground.clone()));
    _ = run.play_out(|run| pilot.steer(run.frame()));
    Ok(run.finish())
}

/// Simulates a recording again and compares, as the command does.
#[wasm_bindgen]
pub fn verify(bytes: Vec<u8>) -> Result<String, JsError> {
    let recording = Recording::open(bytes)?;
    let run::Verdict { outcome, departure } =
        run::verify(&recording, &Course::new(recording.level().clone()), |step: &mut dyn FnMut()| step());
    let answer = json!({
        "matches": departure.is_none(),
        "departure": departure.map(|departure| departure.to_string()),
        "ticks": outcome.ticks,
        "won": outcome.won_at.is_some(),
        "stars": outcome.stars,
    });
    Ok(answer.to_string())
}
