//! The `sarsen` command.

fn main() -> std::process::ExitCode {
    sarsen::cli::main()
}
