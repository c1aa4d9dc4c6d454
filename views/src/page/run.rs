//! One run of the program, for the memory picture. The steps pass through as the run recorded them.

use std::ops::Range;

use serde::Serialize;

use super::script;
use crate::markup;

/// What a recorded run of the program left behind.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// One JSON object to a line.
    pub steps: Vec<u8>,
    /// As a terminal would show it.
    pub output: Vec<u8>,
    /// The bytes of `output` that the user typed.
    pub typed: Vec<Range<usize>>,
    /// The standard input, if it came from a file.
    pub input: Vec<u8>,
    pub arguments: Vec<String>,
    /// `exited with status 0`
    pub ending: String,
    /// Sentences on what was cut.
    pub notices: Vec<String>,
}

#[derive(Serialize)]
pub struct Recording<'a> {
    arguments: &'a [String],
    input: String,
    notices: &'a [String],
    /// JSON, as `script/data.js` declares it.
    steps: String,
    outcome: String,
}

#[derive(Serialize)]
struct Outcome<'a> {
    output: String,
    typed: &'a [Range<usize>],
    ending: &'a str,
}

impl<'a> Recording<'a> {
    pub fn new(run: &'a Run) -> Self {
        let steps = String::from_utf8_lossy(&run.steps).trim_end().replace('\n', ",");
        Self {
            arguments: &run.arguments,
            input: String::from_utf8_lossy(&run.input).into_owned(),
            notices: &run.notices,
            steps: markup::for_script(&format!("[{steps}]")),
            outcome: script::embedded(&Outcome {
                output: same_length_text(&run.output),
                typed: &run.typed,
                ending: &run.ending,
            }),
        }
    }
}

/// Steps count the output in bytes, so each byte that is not UTF-8 becomes one `?`.
fn same_length_text(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn output_keeps_its_length() {
        assert_eq!(super::same_length_text(b"a\xb6\xd4 \xc3\xa9\xe4\xb8"), "a?? é??");
    }
}
