//! What a crash leaves behind, and what a long sitting does to memory.

use sarsen::level;
use sarsen::replay::Ending;
use sarsen::store;
use sarsen::ui::{Control, Go, Way};

use super::Table;
use crate::replay::YARD;

#[test]
fn a_rescue_leaves_every_tick_in_the_recording_and_says_where() {
    let mut table = Table::playing(YARD);
    table.push(true);
    table.pass(1.3);
    let told = table.game().rescue().unwrap();
    let recording = store::open_recording(told.strip_prefix("This run is recorded in ").unwrap().as_ref()).unwrap();
    assert!(table.run().frame().tick > 60);
    assert_eq!((recording.last(), recording.ending()), (table.run().frame().tick, Ending::Open));
}

/// Half an hour comes first, in which each level is seen once.
#[test]
#[ignore = "it takes minutes, and reads the memory of the whole process"]
fn an_hour_of_play_and_retries_does_not_grow_memory() {
    let (ids, mut random) = (level::built_in_ids(), fastrand::Rng::with_seed(1));
    let mut table = Table::new(|_| Go::Title);
    let mut peak_after = |minutes: usize| {
        for id in ids.iter().cycle().take(minutes) {
            table.game().go(Go::play(id));
            for second in 0..60 {
                let control = Control::Move(random.usize(..2), Way::ALL[random.usize(..4)]);
                table.game().controls().set(control, random.bool());
                table.pass(1.0);
                if second % 20 == 9 {
                    table.tap([Control::Restart, Control::Back, Control::Restart][second / 20]);
                }
            }
        }
        store::peak_memory_bytes().expect("this system does not tell")
    };
    let (before, after) = (peak_after(30), peak_after(60));
    println!("the peak went from {} MB to {} MB", before >> 20, after >> 20);
    assert!(after < before + before / 10);
}
