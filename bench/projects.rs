//! The views of a generated project, beside its build and at ten times its size.

use std::path::{Path, PathBuf};

use crate::generate;
use crate::table::Table;
use crate::workshop::{Result, Workshop};

const SOURCES: usize = 30;
const VIEWS: [&str; 3] = ["layout", "lower", "explain"];

pub fn views(workshop: &Workshop) -> Result<()> {
    let ((small, sources), (large, _)) = (write(workshop, SOURCES)?, write(workshop, SOURCES * 10)?);
    let views = || VIEWS.into_iter().filter(|view| workshop.wants(view));
    let command = |view: &str, database: &Path| workshop.glassc_on_project(view, database);
    let title = format!("The views of a project of {SOURCES} sources");
    let mut table = Table::new(&title, &["view ms", "build ms", "of a build"]);
    for view in views() {
        let mut build = workshop.glassc("", &sources[0]);
        build.args(&sources[1..]);
        let times = workshop.race([command(view, &small), build])?;
        table.row(&format!("{view} -p"), &times, times[0] / times[1]);
    }
    let mut table = Table::new("Ten times the sources", &["1x", "10x", "more by"]);
    for view in views() {
        let commands = || [&small, &large].map(|database| command(view, database));
        let times = workshop.race(commands())?;
        table.row(&format!("{view} -p, milliseconds"), &times, times[1] / times[0]);
        let [less, more] = commands().map(|command| workshop.peak_memory(&command));
        let memory = [less?, more?];
        table.row(&format!("{view} -p, megabytes"), &memory, memory[1] / memory[0]);
    }
    Ok(())
}

/// Gives the project's compilation database, and its sources.
fn write(workshop: &Workshop, count: usize) -> Result<(PathBuf, Vec<PathBuf>)> {
    let folder = format!("project-{count}");
    std::fs::create_dir_all(workshop.path(&folder))?;
    let (mut sources, mut entries) = (Vec::new(), Vec::new());
    for (name, text) in generate::project(count) {
        let path = workshop.write(&format!("{folder}/{name}"), &text)?;
        if name.ends_with(".cpp") {
            entries.push(format!(r#"{{"directory": ".", "file": "{name}", "command": "c++ -c {name}"}}"#));
            sources.push(path);
        }
    }
    Ok((workshop.write(&format!("{folder}/compile_commands.json"), &format!("[{}]", entries.join(",\n")))?, sources))
}
