//! Tracks as text.

use sarsen::camera::track::{self, Header, Track};

use super::studio::*;

const HEADER: &str =
    r#"{"hz":60,"aspect":1.7778,"fov":50,"distance":15,"pitch":35,"stone_radius":1.5,"person_radius":0.6}"#;
const TICK: &str = r#"{"target":[0,1.5,-70],"stone":[0,1.5,0],"people":{"a":[-1,0.6,2]},"note":[1]}"#;

#[test]
fn a_byte_order_mark_crlf_and_blank_lines_change_nothing() {
    let clean = Track::parse(&format!("{HEADER}\n{TICK}\n{TICK}")).unwrap();
    assert_eq!(clean.ticks.len(), 2);
    assert_eq!(Track::parse(&format!("\u{feff}{HEADER}\r\n\r\n{TICK}\r\n  \r\n{TICK}\r\n")), Ok(clean));
}

#[test]
fn a_malformed_track_gets_its_line_number() {
    let crowd: Vec<String> = (0..=track::MAX_PEOPLE).map(|i| format!("\"{i}\":[0,0,0]")).collect();
    for (text, line, word) in [
        (String::new(), 1, "empty"),
        (TICK.to_owned(), 1, "hz"),
        (HEADER.replace(":60", ":0"), 1, "hz"),
        (format!("{HEADER}\n\n{TICK}\n{}", &TICK[..30]), 4, "column 30"),
        (format!("{HEADER}\n{}", TICK.replace("stone", "rock")), 2, "stone"),
        (format!("{HEADER}\n{}", TICK.replace("-70", "1e39")), 2, ""),
        (format!("{HEADER}\n{}", TICK.replace("-70", "NaN")), 2, "column"),
        (format!("{HEADER}\n{}", TICK.replace("\"a\":[-1,0.6,2]", &crowd.join(","))), 2, "at most"),
    ] {
        let error = Track::parse(&text).unwrap_err();
        assert!(error.line == line && error.message.contains(word), "{error}");
    }
}

#[test]
fn a_track_of_no_ticks_or_very_few_is_filmed() {
    for (ticks, foresight) in (0..4).flat_map(|ticks| [(ticks, false), (ticks, true)]) {
        let poses = Track::parse(&format!("{HEADER}{}", format!("\n{TICK}").repeat(ticks))).unwrap().film(foresight);
        assert_eq!(poses.len(), ticks);
        poses.iter().for_each(|pose| assert_below((pose.eye - v(0.0, 10.104, 12.287)).norm(), 0.01));
    }
}

#[test]
fn a_written_track_films_as_the_game_did() {
    let mut studio = Studio::new("distance = 13\nangle = 40");
    let (mut text, mut poses) = (Header::new(&studio.rig(), 1.0, 0.6).line(), Vec::new());
    for _ in 0..200 {
        poses.push(studio.run(DT, v(6.0, 0.0, 1.0)).last().pose);
        text +=
            &format!("\n{}", track::tick_line(&studio.input, &studio.camera.pose(), studio.camera.report().cut, false));
    }
    assert_eq!(Track::parse(&text).unwrap().film(false), poses);
    assert!(text.contains(&format!("\"camera\":{}", track::pose_line(&poses[199]))));
}

#[test]
fn any_track_within_the_limits_gives_finite_poses() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let mut pick = |values: &[f32]| values[rng.usize(..values.len())];
        let header = Header {
            hz: pick(&[10.0, 60.0, 1000.0]),
            aspect: pick(&[0.1, 10.0]),
            fov: pick(&[5.0, 140.0]),
            distance: pick(&[2.0, 200.0]),
            pitch: pick(&[0.0, 90.0]),
            stone_radius: pick(&[0.0, 100.0]),
            person_radius: pick(&[0.0, 100.0]),
        };
        let size = pick(&[0.0, 1.0, 12.0, 1e6]);
        let mut point = || [(); 3].map(|()| pick(&[-size, 0.0, size]));
        let mut text = header.line();
        for _ in 0..100 {
            text +=
                &format!("\n{{\"target\":{:?},\"stone\":{:?},\"people\":{{\"a\":{:?}}}}}", point(), point(), point());
        }
        let track = Track::parse(&text).unwrap();
        for pose in track.film(false).into_iter().chain(track.film(true)) {
            assert!((pose.eye.sum() + pose.forward().sum()).is_finite(), "{header:?}");
        }
    }
}
