//! Any bytes as a recording, with its checksums put right so that the search gets past them.

#![no_main]

use sarsen::replay::Recording;
use sarsen::run::Playback;

/// As docs/recordings.md lays them out.
fn seal(file: &mut [u8]) -> Option<()> {
    let (mut rest, mut last, mut level) = (file.get_mut(16..)?, 0, 0);
    loop {
        let (prefix, after) = rest.split_first_chunk_mut::<9>()?;
        let (kind, body);
        (kind, (body, rest)) =
            (prefix[0], after.split_at_mut_checked(u32::from_le_bytes(*prefix[1..].first_chunk()?) as usize)?);
        let mut hasher = crc32fast::Hasher::new_with_initial(if kind == b'N' { level } else { last });
        hasher.update(&[kind]);
        hasher.update(body);
        let sum = hasher.finalize();
        prefix[5..].copy_from_slice(&sum.to_le_bytes());
        match kind {
            b'N' => {}
            b'L' => (level, last) = (sum, sum),
            _ => last = sum,
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = bytes.to_vec();
    seal(&mut file);
    let Ok(recording) = Recording::open(file) else { return };
    recording.outcome();
    let middle = recording.first().midpoint(recording.last());
    assert_eq!(Recording::open(recording.excerpt(middle..=recording.last())).unwrap().first(), middle);
    assert_eq!(Recording::open(recording.with_notes(&[])).unwrap().ticks(), recording.ticks());
    let mut playback = Playback::new(&recording);
    for _ in 0..3 {
        playback.work();
    }
    playback.refilm.at(middle);
    playback.take_over(0, 0);
});
