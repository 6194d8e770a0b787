//! Names in other scripts, as they are drawn. DejaVu Sans must be installed.

use image::RgbaImage;
use sarsen::app::Studio;
use sarsen::render::Quality;
use sarsen::scene::Scene;
use sarsen::ui;

#[test]
fn other_scripts_get_their_own_letters_and_their_own_order() {
    let mut studio = Studio::new([200, 40], Quality::Low.into()).unwrap();
    let mut drawn = |name: &str| -> RgbaImage {
        studio.draw(&Scene::default());
        studio.letter(|painter, rect| ui::caption(painter, rect.min, name));
        studio.read().unwrap()
    };
    // Letters that no font has would all be the same box.
    for (one, other) in [("ქვა", "მთა"), ("Քար", "Լեռ"), ("אבן", "גשר"), ("حجر", "جبل")] {
        assert!(drawn(one) != drawn(other), "{one}");
    }
    assert_eq!(ui::as_seen("Level אבן גדולה 12: won"), "Level 12 גדולה אבן: won");
}
