//! Cargo cannot see that `include_dir!` reads folders, so it is told here. `sarsen bench` is told the profile.

fn main() {
    println!("cargo::rustc-env=PROFILE={}", std::env::var("PROFILE").expect("cargo sets it"));
    for folder in ["levels", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
