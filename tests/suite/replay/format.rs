//! What a recording holds, and how small it is.

use sarsen::level::{self, Level};
use sarsen::math::{self, Placement, Vec3};
use sarsen::pilot::Monkey;
use sarsen::replay::{Ending, Note, Origin, Outcome, Reader, Recorder, Recording};
use sarsen::run::{self, Course};
use sarsen::sim::{DT, Event, HZ, Input};

use super::{YARD, all_seen, course, open, played, romp, solve};

#[test]
fn every_tick_reads_back_as_it_was_seen() {
    let (run, live) = romp(1, 1500);
    let recorded = all_seen(&open(run));
    assert_eq!(recorded.len(), live.len());
    for (read, live) in recorded.iter().zip(&live) {
        assert_eq!(
            (read.frame.tick, &read.frame.events, read.view.cut),
            (live.frame.tick, &live.frame.events, live.view.cut)
        );
        assert!((read.view.pose.eye - live.view.pose.eye).norm() < 1e-4);
        assert!((read.view.pose.forward() - live.view.pose.forward()).norm() < 1e-5);
        assert_eq!(read.view.margin < 0.0, live.view.margin < 0.0);
        for (read, live) in read.frame.people.iter().zip(&live.frame.people) {
            assert!((read.feet - live.feet).norm() < 3e-4 && (read.heading - live.heading).abs() < 3e-3);
            assert_eq!((read.act, read.group), (live.act, live.group));
        }
        let (stone, prop) = ((read.frame.stones[0], live.frame.stones[0]), (read.frame.props[0], live.frame.props[0]));
        assert_eq!((stone.0.state, stone.0.hands, stone.0.on), (stone.1.state, stone.1.hands, stone.1.on));
        for (read, live) in [(stone.0.place, stone.1.place), (prop.0.place, prop.1.place)] {
            assert!(
                (read.world_from_local(Vec3::repeat(1.0)) - live.world_from_local(Vec3::repeat(1.0))).norm() < 3e-3
            );
        }
    }
}

#[test]
fn seeking_equals_playing_through_in_mid_push_and_across_respawns() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut pushes, mut respawns) = (0, 0);
    for seed in 0..6 {
        let recording = open(romp(seed, 1200).0);
        let (through, mut reader) = (all_seen(&recording), Reader::new(&recording));
        let mut order: Vec<_> = recording.ticks().collect();
        random.shuffle(&mut order);
        for tick in order {
            let seen = reader.seen(tick);
            assert_eq!(seen, &through[tick as usize], "seed {seed}, tick {tick}");
            pushes += usize::from(seen.frame.stones[0].hands > 0);
            respawns += seen.frame.events.iter().filter(|event| matches!(event, Event::Returned { .. })).count();
        }
    }
    assert!(pushes > 100 && respawns > 5, "{pushes} ticks of pushing and {respawns} respawns");
}

#[test]
fn a_resize_in_mid_run_is_recorded() {
    let mut run = played(&course(YARD), 0);
    for tick in 1..=100 {
        run.settings.aspect = if tick < 70 { 2.0 } else { 0.75 };
        run.advance(&Input::default());
    }
    let aspects: Vec<_> = all_seen(&open(run))[69..=70].iter().map(|seen| seen.view.settings.aspect).collect();
    assert_eq!(aspects, [2.0, 0.75]);
}

#[test]
fn what_is_written_at_any_moment_plays_and_is_under_a_second_behind() {
    let (mut run, mut monkey) = (played(&course(YARD), 0), Monkey::new(3));
    for tick in 1..200 {
        run.advance(&monkey.input());
        let recording = Recording::open(run.recorder().bytes().to_vec()).unwrap();
        assert_eq!(recording.ending(), Ending::Open);
        assert!(tick - recording.last() < HZ);
    }
}

#[test]
fn a_minute_of_wild_play_takes_under_200_kb() {
    let empty = played(&course(YARD), 0).finish().len();
    let bytes = romp(4, 60 * HZ).0.finish().len() - empty;
    assert!(bytes < 200_000, "{bytes} bytes");
}

#[test]
fn a_body_that_tumbles_for_a_minute_adds_under_20_kb() {
    let run = played(&course(YARD), 0);
    let size = |tumbles: bool| {
        let mut frame = run.frame().clone();
        let mut recorder = Recorder::new(run.header(), &run.course().level.source, frame.people.len());
        for tick in 0..=60 * HZ {
            let t = if tumbles { tick as f32 * DT } else { 0.0 };
            let at = Vec3::new(6.0 * math::sin(t), 3.0 * math::sin(2.5 * t).abs(), 6.0 * math::cos(t));
            let rotation = math::rotation(Vec3::new(0.6, 0.0, 0.8), 4.0 * t) * math::rotation(math::UP, t);
            (frame.tick, frame.props[0].place) = (tick, Placement { at, rotation });
            recorder.push(&Input::default(), run.world().digest(), &frame, run.view());
        }
        recorder.finish().len()
    };
    assert!(size(true) - size(false) < 20_000, "{} bytes", size(true) - size(false));
}

#[test]
fn shots_in_flight_come_and_go() {
    let course = Course::new(Level::parse("sentry", level::built_in("sentry").unwrap()).unwrap());
    let recording = open(solve(played(&course, 0)));
    let counts: Vec<_> = all_seen(&recording).iter().map(|seen| seen.frame.shots.len()).collect();
    assert!(counts.contains(&0) && counts.contains(&1));
    assert_eq!(run::verify(&recording, &course, |step: &mut dyn FnMut()| step()).departure, None);
}

#[test]
fn notes_can_be_replaced_and_nothing_else_changes() {
    let mut run = romp(5, 100).0;
    assert!(run.recorder().mark(""));
    let old = open(run);
    assert_eq!(old.notes(), [Note { tick: 100, text: String::new() }]);
    let notes = [Note { tick: 7, text: "stuck <here> ☃".into() }, Note { tick: 90, text: "again".into() }];
    let new = Recording::open(old.with_notes(&notes)).unwrap();
    assert_eq!((new.notes(), new.ending()), (&notes[..], Ending::Closed));
    assert_eq!(all_seen(&new), all_seen(&old));
}

#[test]
fn an_excerpt_keeps_its_ticks_and_markers_and_still_verifies() {
    let whole = open(romp(6, 700).0);
    let notes = [50, 333, 650].map(|tick| Note { tick, text: tick.to_string() });
    let whole = Recording::open(whole.with_notes(&notes)).unwrap();
    let course = Course::new(whole.level().clone());
    for (first, last) in [(301, 555), (333, 333), (0, 400), (289, 700)] {
        let part = Recording::open(whole.excerpt(first..=last)).unwrap();
        assert_eq!((part.ticks(), part.ending()), (first..=last, Ending::Closed));
        assert_eq!(all_seen(&part), all_seen(&whole)[first as usize..=last as usize]);
        assert_eq!(
            part.notes(),
            Vec::from_iter(notes.iter().filter(|note| part.ticks().contains(&note.tick)).cloned())
        );
        assert_eq!(run::verify(&part, &course, |step: &mut dyn FnMut()| step()).departure, None);
        assert!(!part.header().can_set_records() && part.bytes().len() < whole.bytes().len());
    }
}

/// This must hold whatever later happens to the physics, so it simulates nothing.
#[test]
fn a_recording_in_the_first_format_plays_as_it_was_seen() {
    let recording = Recording::open(include_bytes!("formats/version-1.sarsen").to_vec()).unwrap();
    assert_eq!((recording.ending(), recording.header().origin), (Ending::Closed, Origin::Autopilot));
    assert_eq!(recording.level().name, "Yard");
    assert_eq!(recording.outcome(), Outcome { ticks: 596, won_at: Some(236), stars: 3 });
    let seen = all_seen(&recording);
    let pushing = &seen[120].frame;
    assert_eq!(
        format!("{:?} {:?} {:?}", pushing.people[0].act, pushing.stones[0].state, pushing.stones[0].on),
        "Push Moving Grass"
    );
    assert!((seen[0].frame.stones[0].place.at - Vec3::new(0.0, 1.0, 4.0)).norm() < 0.01);
    assert!((seen[seen.len() - 1].frame.stones[0].place.at - Vec3::new(0.0, 1.0, -2.0)).norm() < 0.2);
    let won = &seen[recording.outcome().won_at.unwrap() as usize].frame;
    assert_eq!(won.events, [Event::Set { stone: 0, stars: 3 }, Event::Won]);
}
