//! Cargo cannot see that `include_dir!` reads folders, so it is told here.

fn main() {
    for folder in ["levels", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
