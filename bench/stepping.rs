//! How soon `explain --run` gives the page of a run, and how soon that page shows a step.

use std::path::PathBuf;

use crate::generate;
use crate::table::Table;
use crate::workshop::{Result, Workshop, output, repository};

const LINES: usize = 200;
const STEPS: [usize; 2] = [2_000, 20_000];
/// A step that takes less feels immediate.
const LONGEST_STEP_MS: f64 = 50.0;

const LIBRARY: &str = "#include <map>\n#include <memory>\n#include <string>\n#include <vector>\n";

const SHOP: &str = "\
struct Order@ {
    int id;
    std::string customer;
    Order@(int id, std::string customer) : id(id), customer(std::move(customer)) {}
};
struct Link@ {
    unsigned amount;
    std::unique_ptr<Link@> next;
};
unsigned step@(unsigned seed) {
    std::vector<Order@> orders;
    std::map<std::string, unsigned> totals;
    std::unique_ptr<Link@> history;
    for (int id = 0; id < 3; ++id) {
        orders.emplace_back(id, \"customer number \" + std::to_string((seed + id) % 2));
        totals[orders.back().customer] += id + @;
        auto link = std::make_unique<Link@>();
        link->amount = totals.size();
        link->next = std::move(history);
        history = std::move(link);
    }
    for (const Link@* link = history.get(); link; link = link->next.get())
        seed = seed * 31 + link->amount;
    return seed + totals.begin()->second;
}
";

pub fn page(workshop: &Workshop) -> Result<()> {
    let mut table = Table::new("The page of a run of 200 lines", &["steps", "explain ms", "run ms", "of a run"]);
    let shop = generate::program(LIBRARY, SHOP, "    total = step@(total);\n", LINES / (SHOP.lines().count() + 1));
    let mut pages = Vec::new();
    for (name, source) in [("classes", generate::hierarchies(LINES)), ("containers", shop)] {
        for wanted in STEPS.into_iter().filter(|_| workshop.wants(name)) {
            let (program, steps) = with_steps(workshop, &source, wanted)?;
            let commands = ["explain --run -o page.html", "run"].map(|command| workshop.glassc(command, &program));
            let [page, run] = workshop.race(commands)?;
            table.row(name, &[steps as f64, page, run], page / run);
            let kept = workshop.path(&format!("{name}-{wanted}.html"));
            std::fs::rename(workshop.path("page.html"), &kept)?;
            pages.push(kept);
        }
    }
    if pages.is_empty() { Ok(()) } else { steps_in_browsers(workshop, &pages) }
}

fn steps_in_browsers(workshop: &Workshop, pages: &[PathBuf]) -> Result<()> {
    let tests = repository().join("tests/page");
    if !tests.join("node_modules").exists() {
        output(workshop.command("npm").args(["install", "--no-package-lock"]).current_dir(tests))?;
    }
    let timings = output(workshop.command("node").arg(repository().join("bench/steps.mjs")).args(pages))?;
    let mut table = Table::new("A step in the browser", &["steps", "median ms", "slowest ms", "of 50 ms"]);
    for (name, figures) in std::str::from_utf8(&timings)?.lines().filter_map(|line| line.split_once(' ')) {
        let figures = figures.split(' ').map(str::parse).collect::<std::result::Result<Vec<f64>, _>>()?;
        table.row(name, &figures, figures[2] / LONGEST_STEP_MS);
    }
    Ok(())
}

/// A program that does all that `source` does, often enough for at least so many steps; and how many it takes.
fn with_steps(workshop: &Workshop, source: &str, wanted: usize) -> Result<(PathBuf, usize)> {
    let write = |rounds: usize| {
        let once = source.replace("int main(", "void once(");
        let program = workshop.write(
            "stepped.cpp",
            &format!("{once}int main() {{ for (int i = 0; i < {rounds}; ++i) once(i, nullptr); }}\n"),
        )?;
        output(workshop.glassc("run --trace", &program).env("GLASSC_TRACE_STEPS", "steps"))?;
        Ok((program, std::fs::read_to_string(workshop.path("steps"))?.lines().count()))
    };
    write(1).and_then(|(_, steps)| write(wanted.div_ceil(steps)))
}
