//! Any text as a camera track, filmed with and without foresight.

#![no_main]

use sarsen::camera::track::Track;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(track) = Track::parse(text) else { return };
    for pose in [false, true].into_iter().flat_map(|foresight| track.film(foresight)) {
        assert!((pose.eye.sum() + pose.yaw + pose.pitch + pose.fov).is_finite(), "{pose:?}");
    }
});
