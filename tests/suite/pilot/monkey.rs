use sarsen::pilot::Monkey;
use sarsen::sim::{Act, Setup, StoneState};

use crate::sim::yard;

/// Every half second the world is cloned, and the clone must keep step with the original.
#[test]
fn a_monkey_breaks_no_level_and_every_rewind_agrees() {
    for (seed, id) in yard::all_ids().into_iter().enumerate() {
        let (mut world, mut monkey) = (yard::world(yard::built_in(id), &Setup::default()), Monkey::new(seed as u64));
        let course = world.ground().bounds().grown(60.0);
        let (mut twin, mut astray) = (world.clone(), vec![0; world.frame().people.len()]);
        for tick in 0..2400 {
            if tick % 30 == 0 {
                twin = world.clone();
            }
            let input = monkey.input();
            assert_eq!(twin.step(&input), world.step(&input), "{id} at {tick}");
            assert_eq!(twin.digest().differs(&world.digest()), None, "{id} at {tick}");
            let frame = world.frame();
            let stones =
                frame.stones.iter().filter(|stone| stone.state != StoneState::Lost).map(|stone| stone.place.at);
            let mut points = stones
                .chain(frame.props.iter().map(|prop| prop.place.at))
                .chain(frame.people.iter().map(|person| person.feet));
            // NaN is in no box, so this finds that too.
            assert!(points.all(|point| course.contains(point)), "{id} at {tick}: {frame:?}");
            for (person, ticks) in frame.people.iter().zip(&mut astray) {
                let buried = world.ground().is_solid(person.feet + sarsen::math::UP);
                *ticks = if buried || person.act == Act::Lost { *ticks + 1 } else { 0 };
                assert!(*ticks < 120, "{id} at {tick}: {person:?} never comes back");
            }
        }
    }
}
