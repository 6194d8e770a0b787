//! The camera desk, driven through the editor's real interface.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sarsen::camera::{Design, Pace, Pose, ShotKind};
use sarsen::math::Vec3;
use sarsen::scene::View;
use sarsen::store::{self, Home};
use sarsen::ui::{self, Game, Go, Picture};

use super::{CRAMPED, OPEN};

/// The middle of the stone as the level starts.
const STONE: Vec3 = Vec3::new(0.0, 1.0, 10.0);

struct Shown {
    game: Game,
    picture: Picture,
    /// The inset's view and size.
    inset: Option<(View, [u32; 2])>,
}

struct Desk<'a> {
    harness: Harness<'static, Shown>,
    folder: &'a Path,
}

impl<'a> Desk<'a> {
    fn open(folder: &'a Path, text: &str) -> Self {
        std::fs::write(folder.join("yard.toml"), text).unwrap();
        let game = Game::new(Home::at(folder), |_| {}, 16.0 / 9.0, Go::Edit(Some(folder.join("yard.toml")))).unwrap();
        let show = |ui: &mut egui::Ui, shown: &mut Shown| {
            shown.picture = shown.game.frame(ui, 0.1);
            let inset = shown.game.asides().iter().find(|aside| aside.slot == 1);
            shown.inset = inset.map(|aside| (aside.scene.view, aside.size)).or(shown.inset);
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(ui::install);
        let harness = builder.build_ui_state(show, Shown { game, picture: Picture::default(), inset: None });
        let mut desk = Self { harness, folder };
        desk.harness.run_steps(3);
        desk.click("Camera");
        // The autopilot plays at least one tick a frame, and usually hundreds.
        desk.until("mean distance");
        desk
    }

    fn until(&mut self, text: &str) {
        let mut shows = |_| {
            self.harness.step();
            self.harness.query_all_by_label_contains(text).next().is_some()
        };
        assert!((0..5000).any(&mut shows), "{text} never shows");
        self.harness.run_steps(3);
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    fn drag_pointer(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [0.5, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)])
        {
            self.harness.event(event);
            self.harness.run_steps(2);
        }
    }

    fn drag(&mut self, from: Vec3, to: Vec3) {
        let (rect, view) = (self.harness.get_by_label("Viewport").rect(), self.harness.state().picture.scene.view);
        let pose = Pose::looking_at(view.eye, view.focus, view.fov_y);
        let [from, to] = [from, to].map(|at| pose.project(at, rect.aspect_ratio()).unwrap());
        self.drag_pointer(rect.lerp_inside(vec2(from.x, from.y)), rect.lerp_inside(vec2(to.x, to.y)));
    }

    fn inset(&self) -> (View, [u32; 2]) {
        self.harness.state().inset.unwrap()
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.harness.run_steps(3);
    }

    fn saved(&mut self) -> Design {
        self.press(Key::S);
        store::load_level(&self.folder.join("yard.toml")).unwrap().camera
    }
}

#[test]
fn a_dragged_knob_changes_the_handle_and_the_inset_and_is_one_undo_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), OPEN);
    let on_arc = |degrees: f32| STONE + Vec3::new(0.0, degrees.to_radians().sin(), degrees.to_radians().cos()) * 6.0;
    let low = desk.inset().0.eye.y;
    desk.drag(on_arc(35.0), on_arc(60.0));
    assert_eq!(desk.saved().angle, 60.0);
    assert!(desk.inset().0.eye.y > low + 3.0);
    desk.press(Key::Z);
    assert_eq!(desk.saved(), Design::default());
}

#[test]
fn the_inset_follows_the_timeline_a_dragged_stone_and_the_shape_of_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), OPEN);
    let start = desk.inset().0.eye;
    desk.drag(STONE, Vec3::new(9.0, 0.0, -10.0));
    assert!(desk.inset().0.eye.x > 15.0, "the camera stands behind the stone, on the line from its target");
    let timeline = desk.harness.get_by_label("Timeline").rect();
    desk.drag_pointer(timeline.left_center() + vec2(9.0, 0.0), timeline.right_center());
    assert!((desk.inset().0.eye - (start - Vec3::z() * 20.0)).norm() < 5.0);
    desk.click("1:1");
    assert_eq!(desk.inset().1[0], desk.inset().1[1]);
    assert_eq!(desk.saved(), Design::default(), "looking changes nothing");
}

#[test]
fn zones_blockers_rails_and_shots_are_drawn_and_the_level_stays_sound() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), OPEN);
    for pen in ["Zone", "Blocker", "Rail", "Set piece"] {
        desk.click(pen);
        desk.drag(Vec3::new(3.0, 0.0, 6.0), Vec3::new(10.0, 0.0, -6.0));
    }
    ["Finish shot", "Opening shot", "Add this view as a point"].into_iter().for_each(|label| desk.click(label));
    let design = desk.saved();
    assert_eq!(
        (design.zone[0].from, design.zone[0].to, design.blocker.len()),
        ([3.0, -1.0, 6.0], [10.0, 6.0, -6.0], 1)
    );
    let shots: Vec<_> = design.shot.iter().map(|shot| (shot.kind, shot.by, shot.points.len())).collect();
    let (piece, time) = (ShotKind::SetPiece, Pace::Time);
    assert_eq!(
        shots,
        [(piece, Pace::Progress, 2), (piece, time, 1), (ShotKind::Finish, time, 1), (ShotKind::Opening, time, 2)]
    );
    assert!(
        (desk.inset().0.eye - Vec3::from(design.shot[3].points[0].eye)).norm() < 0.1,
        "the inset shows the opening"
    );
}

#[test]
fn tune_changes_nothing_until_it_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), &format!("{OPEN}{CRAMPED}"));
    for (answer, is_changed) in [("Keep mine", false), ("Accept", true)] {
        desk.click("Tune");
        desk.until(answer);
        assert_eq!(desk.saved().distance, 3.0);
        desk.click(answer);
        assert_eq!(desk.saved().distance != 3.0, is_changed);
    }
}
