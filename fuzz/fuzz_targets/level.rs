//! Any text as a level: opened and edited, and if it loads, played.

#![no_main]

use sarsen::edit::{Document, Id, Kind, Motion};
use sarsen::level::Level;
use sarsen::math::Vec3;
use sarsen::pilot::Monkey;
use sarsen::run::{Course, Run};

/// Square metres of ground. A larger level is sound, and only slows the search.
const SMALL: f32 = 3000.0;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(mut document) = Document::parse("fuzz", text) {
        assert_eq!(document.text(), text);
        document.troubles(None);
        let firsts = Kind::LISTS.into_iter().filter_map(|kind| kind.ids(document.level()).next());
        let parts: Vec<_> = firsts.chain([Id::CREW]).map(Into::into).collect();
        _ = document.transform(&parts, &Motion::shift(Vec3::x()));
        Level::unchecked("edited", &document.text()).unwrap();
        document.undo();
        assert_eq!(document.text(), text);
    }
    let Ok(level) = Level::parse("fuzz", text) else { return };
    if level.blocks.iter().map(|block| block.bounds().size().xz().product()).sum::<f32>() > SMALL {
        return;
    }
    let (mut run, mut monkey) = (Run::unattended(&Course::new(level)), Monkey::new(1));
    for _ in 0..5 {
        let frame = run.advance(&monkey.input()).clone();
        let bodies = frame.stones.iter().map(|own| own.place.at).chain(frame.props.iter().map(|own| own.place.at));
        let mut points = bodies.chain(frame.people.iter().map(|own| own.feet)).chain([run.view().pose.eye]);
        assert!(points.all(|point| point.sum().is_finite()), "{frame:?}");
    }
});
