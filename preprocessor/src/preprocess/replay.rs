//! Including a header of the lean library, whose tokens were made when glassc was built.

use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use crate::library::{Library, Step};

impl Preprocessor<'_> {
    /// Gives the library's literals the numbers by which its tokens know them.
    pub fn adopt(&mut self, library: &Library) {
        for spelling in library.spellings.lines() {
            self.spellings.add(spelling.as_bytes());
        }
    }

    /// The next piece of such a header: a whole run of tokens, or a directive to obey as it is written.
    pub fn replay(&mut self, steps: &'static [Step]) -> Piece {
        let Some((&step, rest)) = steps.split_first() else { return Piece::new(Kind::End, self.cursor.span(0, 0)) };
        self.cursor.steps = Some(rest);
        match step {
            Step::Tokens(run) => Piece::new(Kind::Run(run), self.cursor.span(0, 0)),
            Step::Directive(hash) => {
                self.cursor.position = hash as usize + 1;
                Piece::new(Kind::Directive, self.cursor.span(hash as usize, hash as usize + 1))
            }
            Step::Include(header, [start, end]) => {
                self.cursor.position = end as usize;
                if let Some(header) = self.headers.lean(header as usize) {
                    self.enter_header(header, self.cursor.span(start as usize, end as usize));
                }
                self.lex()
            }
        }
    }
}
