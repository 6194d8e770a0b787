//! The order of the modules, and which of them may use each library. docs/architecture.md has the same table.

use std::path::Path;

/// A module imports only those before it.
const ORDER: [&str; 17] = [
    "math", "model", "scene", "render", "camera", "level", "ground", "sim", "pilot", "replay", "run", "edit",
    "present", "store", "ui", "app", "cli",
];
const OWNERS: [(&str, &[&str]); 10] = [
    ("gltf::", &["model"]),
    ("wgpu::", &["render", "app"]),
    ("rapier3d::", &["ground", "sim"]),
    ("egui::", &["ui", "app"]),
    ("winit::", &["app"]),
    ("gilrs::", &["app"]),
    ("kira::", &["app"]),
    ("std::fs", &["store"]),
    ("HashMap", &["model", "render", "present", "store", "ui", "app", "cli", "edit"]),
    ("Instant", &["store", "ui", "app", "cli"]),
];

/// Each source file's module, path and code.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let sources = files.map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(path).unwrap();
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (name.split(['/', '\\', '.']).next().unwrap().to_owned(), name, code.join("\n"))
    });
    sources.filter(|(module, ..)| module != "lib" && module != "main").collect()
}

fn mentions(code: &str, word: &str) -> bool {
    code.match_indices(word).any(|(at, _)| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

#[test]
fn a_module_imports_only_those_before_it_and_the_camera_only_maths() {
    for (module, name, code) in sources() {
        let rank = ORDER.iter().position(|known| *known == module).unwrap_or_else(|| panic!("{module} has no place"));
        assert!(!code.contains("crate::{"), "{name}: import from one module a line, so that this test can see it");
        for (other_rank, other) in
            ORDER.iter().enumerate().filter(|(_, other)| mentions(&code, &format!("crate::{other}")))
        {
            let allowed = other_rank <= rank && (module != "camera" || ["math", "camera"].contains(other));
            assert!(allowed, "{name} imports {other}");
        }
    }
}

#[test]
fn each_library_stays_in_its_modules() {
    for (module, name, code) in sources() {
        for (library, owners) in OWNERS {
            assert!(owners.contains(&module.as_str()) || !mentions(&code, library), "{name} uses {library}");
        }
    }
}

#[test]
fn the_world_uses_no_platform_trigonometry() {
    const PLATFORM: [&str; 13] = [
        ".sin()",
        ".cos()",
        ".tan()",
        ".atan2(",
        ".acos()",
        ".asin()",
        ".exp()",
        ".powf(",
        ".hypot(",
        ".angle(",
        "convex_hull",
        "from_axis_angle",
        "from_euler_angles",
    ];
    for (_, name, code) in
        sources().iter().filter(|(module, ..)| ["math", "level", "ground", "sim"].contains(&module.as_str()))
    {
        assert_eq!(PLATFORM.iter().find(|call| code.contains(**call)), None, "{name}");
    }
}
