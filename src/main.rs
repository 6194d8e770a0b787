//! The `sarsen` command, or the game on a page.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    sarsen::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    sarsen::app::main();
}
