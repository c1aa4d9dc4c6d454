//! A project's classes, one to a line, under the first ABI.

use glassc_frontend::program::Abi;

use super::report::{Report, advised_order};
use crate::text::{padded, widest};

const HEADINGS: [&str; 5] = ["padding", "size", "reordered", "class", "defined at"];
/// One long name does not push every place aside.
const WIDEST_NAMES: usize = 48;

/// The bytes of padding, and then those that a better order saves.
pub fn waste(report: &Report) -> Option<(u64, u64)> {
    let object = report.answers[0].object.as_ref().ok()?;
    Some((object.padding, advised_order(object).map_or(0, |order| object.size - order.size)))
}

pub fn print(reports: &[Report], abi: Abi) -> String {
    let rows: Vec<_> = std::iter::once(HEADINGS.map(str::to_owned)).chain(reports.iter().map(row)).collect();
    let [padding, size, better, name] = [0, 1, 2, 3].map(|column| widest(rows.iter().map(|row| row[column].as_str())));
    let line = |row: &[String; 5]| {
        let name = padded(&row[3], name.min(WIDEST_NAMES));
        format!("{:>padding$}  {:>size$}  {:>better$}  {name}  {}\n", row[0], row[1], row[2], row[4])
    };
    let wastes: Vec<_> = reports.iter().filter_map(waste).collect();
    let (with_padding, improvable) = (wastes.iter().filter(|it| it.0 > 0), wastes.iter().filter(|it| it.1 > 0));
    format!(
        "{}\nClasses under {}: {}. With padding: {}. Smaller in another order, which naming the class shows: {}.\n",
        rows.iter().map(line).collect::<String>(),
        abi.name(),
        reports.len(),
        with_padding.count(),
        improvable.count()
    )
}

fn row(report: &Report) -> [String; 5] {
    let [padding, size, better] = match &report.answers[0].object {
        Ok(object) => {
            let better = advised_order(object).map_or("-".to_owned(), |order| order.size.to_string());
            [object.padding.to_string(), object.size.to_string(), better]
        }
        Err(_) => ["?", "?", "-"].map(str::to_owned),
    };
    [padding, size, better, report.name.clone(), format!("{}:{}", report.place.file, report.place.line)]
}
