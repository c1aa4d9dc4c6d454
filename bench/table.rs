//! The results, printed row by row as Markdown tables.

pub struct Table {
    columns: usize,
    ratios: Vec<f64>,
}

impl Table {
    /// The last column holds the ratio.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!("\n### {title}\n");
        print_row("", columns.iter().map(|&column| column.to_owned()));
        print_row("---", columns.iter().map(|_| "---:".to_owned()));
        Table { columns: columns.len(), ratios: Vec::new() }
    }

    pub fn row(&mut self, name: &str, figures: &[f64], ratio: f64) {
        print_row(name, figures.iter().map(|figure| format!("{figure:.1}")).chain([format!("{ratio:.2}x")]));
        self.ratios.push(ratio);
    }

    /// Ends the table with the geometric mean and the range of its ratios.
    pub fn summarize(mut self) {
        self.ratios.sort_by(f64::total_cmp);
        let (Some(least), Some(most)) = (self.ratios.first(), self.ratios.last()) else { return };
        let mean = (self.ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.ratios.len() as f64).exp();
        let blanks = std::iter::repeat_n(String::new(), self.columns - 1);
        print_row(&format!("geometric mean ({least:.2}x to {most:.2}x)"), blanks.chain([format!("**{mean:.2}x**")]));
    }
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("| {name:<42} |{}", cells.map(|cell| format!(" {cell:>14} |")).collect::<String>());
}
