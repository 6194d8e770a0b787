//! The director's camera, which knows the whole run.

use std::borrow::Borrow;

use super::{Camera, Input, Pose, Rig};

/// Films a whole run with foresight: one pose for each input, in time linear in their number.
pub fn direct(rig: &Rig, inputs: impl IntoIterator<Item = impl Borrow<Input>>) -> Vec<Pose> {
    let mut camera = Camera::default();
    inputs.into_iter().map(|input| camera.step(rig, input.borrow())).collect()
}
