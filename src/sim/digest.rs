//! A fingerprint of a world, in named parts, so that a failed comparison can say what differs.

use rapier3d::prelude::RigidBody;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::World;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// As in [`Digest::PARTS`].
    pub parts: [u32; 4],
}

impl Digest {
    pub const PARTS: [&str; 4] = ["people", "stones", "props", "rules"];

    /// The name of the first part that differs.
    pub fn differs(&self, other: &Self) -> Option<&'static str> {
        (0..Self::PARTS.len()).find(|&part| self.parts[part] != other.parts[part]).map(|part| Self::PARTS[part])
    }
}

#[derive(Default)]
struct Part(u64);

impl Part {
    fn floats(&mut self, floats: &[f32]) {
        self.0 = xxh3_64_with_seed(bytemuck::cast_slice(floats), self.0);
    }

    /// A body, and three more numbers about it.
    fn body(&mut self, body: &RigidBody, [a, b, c]: [f32; 3]) {
        let vectors =
            [body.translation().extend(a), body.linvel().extend(b), body.angvel().extend(c)].map(|v| v.to_array());
        self.floats([vectors[0], vectors[1], vectors[2], body.rotation().to_array()].as_flattened());
    }
}

impl World {
    pub fn digest(&self) -> Digest {
        let (state, bodies) = (&self.state, &self.state.physics.bodies);
        let [mut people, mut stones, mut props, mut rules] = <[Part; 4]>::default();
        for person in &state.people {
            people.body(
                &bodies[person.body],
                [person.heading, person.act as u8 as f32, state.groups[person.group].powers().into()],
            );
        }
        for (stone, load) in state.stones.each.iter().zip(&state.loads) {
            stones.body(&bodies[load.body], stone.summary());
        }
        for machine in &state.machines {
            if let Some(body) = machine.body() {
                props.body(&bodies[body], [0.0; 3]);
            }
            props.floats(&machine.summary());
        }
        state.shots.iter().for_each(|shot| props.floats(shot.at.as_slice()));

        rules.floats(&[state.stones.active as f32, state.clock as f32]);
        Digest { parts: [people, stones, props, rules].map(|part| part.0 as u32) }
    }
}
