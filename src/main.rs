//! The `hireling` command.

fn main() -> std::process::ExitCode {
    hireling::main()
}
