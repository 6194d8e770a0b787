//! Work is never lost: not to a kill, and not to a change on disk.

use std::fs;

use egui::{Key, Modifiers};
use sarsen::edit::STARTER;

use super::Desk;

fn rename(desk: &mut Desk, name: &str) {
    desk.press("Level");
    desk.type_in("name", name);
}

#[test]
fn unsaved_and_never_saved_work_is_back_after_a_kill_but_is_not_taken_from_a_running_editor() {
    for named in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("level.toml"), STARTER).unwrap();
        let mut desk = Desk::open(folder.path(), named);
        rename(&mut desk, "Precious");
        assert!(Desk::open(folder.path(), named).title().starts_with("Untitled -"));
        // Dropped and never closed, as a kill leaves it.
        drop(desk);
        let mut desk = Desk::open(folder.path(), named);
        assert!(desk.title().starts_with("Precious *") && desk.shows("Your unsaved work is back"));
        desk.press("Discard it");
        drop(desk);
        assert!(Desk::open(folder.path(), named).title().starts_with("Untitled -"));
    }
}

#[test]
fn a_change_on_disk_is_loaded_and_a_broken_one_leaves_the_last_good_level() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.toml"), STARTER).unwrap();
    let mut desk = Desk::open(folder.path(), true);
    fs::write(&desk.file, STARTER.replace("Untitled", "Theirs")).unwrap();
    desk.wait_for("Level reloaded");
    fs::write(&desk.file, STARTER.replace("[crew]", "[crew")).unwrap();
    desk.wait_for("the last good level stays");
    assert!(desk.title().starts_with("Theirs -"));
}

#[test]
fn neither_the_file_nor_unsaved_work_silently_overwrites_the_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.toml"), STARTER).unwrap();
    let mut desk = Desk::open(folder.path(), true);
    rename(&mut desk, "Mine");
    fs::write(&desk.file, STARTER.replace("Untitled", "Theirs")).unwrap();
    assert_eq!(desk.saved().name, "Theirs");
    assert!(desk.shows("The file has changed on disk") && desk.title().starts_with("Mine *"));
    desk.press("Load the file");
    assert!(desk.title().starts_with("Theirs -"));
    desk.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(desk.saved().name, "Mine");
}

#[test]
fn a_model_that_changes_is_reloaded_and_one_that_breaks_keeps_its_last_shape() {
    let folder = tempfile::tempdir().unwrap();
    let (model, file) = (folder.path().join("own.glb"), folder.path().join("level.toml"));
    let mut document =
        sarsen::edit::Document::parse("level", &format!("{STARTER}\n[[prop]]\nmodel = 'own.glb'\nat = [3, 0, 0]\n"))
            .unwrap();
    let mut height_after = |bytes: &[u8]| {
        fs::write(&model, bytes).unwrap();
        assert!(document.reload_models(Some(sarsen::store::drafts::files_beside(&file))));
        document.level().models["own.glb"].bounds().size().y
    };
    let [low, tall] = ["rock", "obelisk"].map(|name| height_after(sarsen::model::built_in(name).unwrap()));
    assert!(tall > 2.0 * low);
    assert_eq!(height_after(b"half a file"), tall);
}

#[test]
fn a_path_pasted_in_quotes_with_spaces_and_other_scripts_is_saved_there() {
    let folder = tempfile::tempdir().unwrap();
    let (mut desk, path) = (Desk::open(folder.path(), false), folder.path().join("Mes niveaux (é)").join("石 v1.2"));
    desk.harness.ctx.set_missing_glyph_policy(Default::default());
    desk.press("Save as");
    desk.type_in("File", &format!("\"{}\"", path.display()));
    assert_eq!(fs::read_to_string(path.with_file_name("石 v1.2.toml")).unwrap(), STARTER);
}
