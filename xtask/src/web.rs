//! The page and the npm package: WebAssembly, its bindings, and the bundle.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

const TARGET: &str = "wasm32-unknown-unknown";
/// The release of conda-forge's Rust that is taken where rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";
/// The searches recurse, and get the stack that they have on other targets.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Then serve it on localhost, and open it
    #[arg(long)]
    serve: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    build()?;
    if args.serve { shell::run(&mut npm("run serve")) } else { Ok(()) }
}

pub(crate) fn check() -> Result<()> {
    build()?;
    for package in ["grid-web", "grid-web --features whole", "grid-solver --no-default-features"] {
        shell::run(
            wasm_cargo(&format!("clippy --package {package}"))?.args(["--", "-D", "warnings"]),
        )?;
    }
    shell::run(&mut shell::cargo(
        "clippy --locked --package grid-web --features bind -- -D warnings",
    ))?;
    shell::run(&mut npm("run check"))?;
    shell::run(npm("test").env("GRID", shell::target().join("debug/grid")))
}

pub(crate) fn picture() -> Result<()> {
    build()?;
    shell::run(&mut npm("run picture"))
}

fn folder() -> PathBuf {
    shell::root().join("crates/web")
}

pub(crate) fn npm(arguments: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(arguments.split(' ')).current_dir(folder());
    command.env("GRID_SITE", shell::target().join("web"));
    command
}

pub(crate) fn build() -> Result<()> {
    shell::run(&mut npm("ci --no-audit --no-fund"))
        .context("the page needs Node.js 20 or later")?;
    let built = shell::target().join("wasm").join(TARGET).join("web/grid_web.wasm");
    let modules = ["first", "whole"].map(|name| built.with_file_name(format!("{name}.wasm")));
    for (module, features) in modules.iter().zip(["", " --features whole"]) {
        shell::run(&mut wasm_cargo(&format!("build --profile web --package grid-web{features}"))?)?;
        std::fs::copy(&built, module)?;
    }
    let mut bind =
        shell::cargo("run --locked --quiet --profile quick --package grid-web --features bind --");
    shell::run(bind.args(modules).arg(folder().join("package/wasm")))?;
    shell::run(&mut npm("run build"))
}

/// Cargo for WebAssembly, from a toolchain that has the target.
fn wasm_cargo(arguments: &str) -> Result<Command> {
    let mut command = Command::new("cargo");
    if !has_target() {
        let tools = conda_rust()?.join("bin");
        let path = std::env::var_os("PATH").unwrap_or_default();
        command = Command::new(tools.join("cargo"));
        command.env("RUSTC", tools.join("rustc")).env("CARGO", tools.join("cargo"));
        command.env(
            "PATH",
            std::env::join_paths([tools].into_iter().chain(std::env::split_paths(&path)))?,
        );
        // Cargo has put the libraries of its own toolchain here.
        command.env_remove("LD_LIBRARY_PATH");
    }
    command.args(arguments.split(' ')).args(["--locked", "--target", TARGET, "--target-dir"]);
    command.arg(shell::target().join("wasm")).env("RUSTFLAGS", FLAGS).current_dir(shell::root());
    Ok(command)
}

fn conda_prefix() -> PathBuf {
    shell::target().join("wasm-rust")
}

/// Whether the workspace's own toolchain has the target, or rustup can add it.
fn has_target() -> bool {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    libraries.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir())
        || !conda_prefix().exists()
            && shell::run(Command::new("rustup").args(["target", "add", TARGET])).is_ok()
}

fn conda_rust() -> Result<PathBuf> {
    let prefix = conda_prefix();
    if !prefix.join("lib/rustlib").join(TARGET).exists() {
        let mut create = Command::new("micromamba");
        create
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix);
        shell::run(
            create.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]),
        )
        .with_context(|| format!("neither rustup nor micromamba could install {TARGET}"))?;
    }
    Ok(prefix)
}
