//! Files that are cut, damaged, forged or from the future.

use std::sync::Arc;

use sarsen::present::Options;
use sarsen::replay::{Ending, Error, Note, Reader, Recording, Seen, VERSION};
use sarsen::run::{Course, Survey};
use sarsen::sim::Input;
use sarsen::ui::Stage;

use super::{YARD, all_seen, course, open, played, romp};

/// Small enough to damage at every byte: it has no model, and a marker among its three blocks.
fn specimen() -> (Vec<u8>, Vec<Seen>) {
    let (mut run, mut monkey) =
        (played(&course(YARD.split("[[prop]]").next().unwrap()), 1), sarsen::pilot::Monkey::new(1));
    for tick in 1..=70 {
        run.advance(&Input { set: false, ..monkey.input() });
        if tick == 60 {
            run.recorder().mark("here");
        }
    }
    let recording = open(run);
    (recording.bytes().to_vec(), all_seen(&recording))
}

/// Returns how many ticks it shows.
fn assert_plays_a_true_start(bytes: Vec<u8>, truth: &[Seen], what: &str) -> usize {
    let Ok(recording) =
        Recording::open(bytes).inspect_err(|error| assert!(!matches!(error, Error::Newer(_)), "{what}"))
    else {
        return 0;
    };
    assert!(recording.warning().is_some(), "{what} passed unnoticed");
    let seen = all_seen(&recording);
    assert_eq!(seen, truth[..seen.len()], "{what}");
    seen.len()
}

#[test]
fn a_file_cut_at_any_byte_plays_up_to_the_cut_and_says_so() {
    let (bytes, truth) = specimen();
    let shown = (0..bytes.len())
        .map(|cut| assert_plays_a_true_start(bytes[..cut].to_vec(), &truth, &format!("a cut at {cut}")));
    let shown: Vec<_> = shown.collect();
    assert!(shown.is_sorted());
    assert_eq!(shown.last(), Some(&truth.len()));
}

#[test]
fn damage_at_any_byte_is_noticed_and_loses_only_what_follows() {
    let ((bytes, truth), mut random) = (specimen(), fastrand::Rng::with_seed(1));
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= random.u8(1..);
        let shown = assert_plays_a_true_start(damaged, &truth, &format!("damage at {at}"));
        assert_eq!(shown, Recording::open(bytes[..at].to_vec()).map_or(0, |cut| cut.ticks().count()), "damage at {at}");
    }
}

/// Where each record starts.
fn records(bytes: &[u8]) -> Vec<usize> {
    let next = |&at: &usize| Some(at + 9 + u32::from_le_bytes(bytes.get(at + 1..at + 5)?.try_into().unwrap()) as usize);
    std::iter::successors(Some(16), next).collect()
}

#[test]
fn the_end_of_another_run_is_never_shown_as_this_ones() {
    let (own, other) = (open(romp(1, 200).0), open(romp(2, 200).0));
    let (cut, join) = (records(own.bytes())[6], records(other.bytes())[6]);
    let shown =
        assert_plays_a_true_start([&own.bytes()[..cut], &other.bytes()[join..]].concat(), &all_seen(&own), "a splice");
    assert_eq!(shown, 49);
}

#[test]
fn notes_added_to_a_damaged_file_keep_its_damaged_bytes() {
    let (mut bytes, _) = specimen();
    let at = bytes.len() - 100;
    bytes[at] ^= 1;
    let damaged = Recording::open(bytes.clone()).unwrap();
    let noted = Recording::open(damaged.with_notes(&[Note { tick: 3, text: "odd".into() }])).unwrap();
    assert_eq!((noted.notes().len(), noted.ticks()), (1, damaged.ticks()));
    assert!(matches!(noted.ending(), Ending::Damaged(_)) && noted.bytes().ends_with(&bytes[at..]));
}

#[test]
fn a_newer_format_says_to_upgrade() {
    let (mut bytes, _) = specimen();
    bytes[8..12].copy_from_slice(&(VERSION + 1).to_le_bytes());
    let sum = crc32fast::hash(&bytes[..12]);
    bytes[12..16].copy_from_slice(&sum.to_le_bytes());
    assert!(Recording::open(bytes).err().unwrap().to_string().contains("upgrade"));
}

/// Makes every checksum right, as docs/recordings.md gives them.
fn reseal(bytes: &mut [u8]) {
    let (mut last, mut level) = (0, 0);
    for pair in records(bytes).windows(2) {
        let (at, kind) = (pair[0], bytes[pair[0]]);
        let mut hasher = crc32fast::Hasher::new_with_initial(if kind == b'N' { level } else { last });
        hasher.update(&[kind]);
        hasher.update(&bytes[at + 9..pair[1]]);
        let sum = hasher.finalize();
        bytes[at + 5..at + 9].copy_from_slice(&sum.to_le_bytes());
        (last, level) = (if kind == b'N' { last } else { sum }, if kind == b'L' { sum } else { level });
    }
}

#[test]
fn nonsense_with_right_checksums_can_be_watched_without_a_panic() {
    let ((bytes, _), mut random) = (specimen(), fastrand::Rng::with_seed(2));
    let mut resealed = bytes.clone();
    reseal(&mut resealed);
    assert_eq!(resealed, bytes);
    let (starts, mut watched) = (records(&bytes), 0);
    let mut stage = Stage::new(&Course::new(Arc::clone(Recording::open(bytes.clone()).unwrap().level())));
    for _ in 0..400 {
        let (mut forged, record) = (bytes.clone(), random.usize(..starts.len() - 2));
        for _ in 0..random.usize(1..6) {
            forged[random.usize(starts[record] + 9..starts[record + 1])] = random.u8(..);
        }
        reseal(&mut forged);
        let Ok(recording) = Recording::open(forged) else { continue };
        assert!(Survey::of(&recording).figures().mean_distance.is_finite());
        stage.clear();
        stage.wind_to(&mut Reader::new(&recording), random.u32(recording.ticks()));
        stage.scene(0.5, &stage.pose(0.5), Options::default());
        watched += 1;
    }
    assert!(watched > 200);
}
