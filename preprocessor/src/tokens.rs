//! The tokens of a translation unit: its own, with runs of the library's between them.

use std::ops::Range;

use crate::library::{self, Entry, Run};
use crate::name::{Name, Names};
use crate::source::Span;
use crate::stretch::Stretch;
use crate::token::{Keyword, Punctuator, Spelling, Spellings, Token, TokenKind};

/// A run of the library's tokens, where a unit includes it.
#[derive(Clone, Copy, Debug)]
struct Borrowed {
    run: Run,
    /// The index of its first token, and the one after its last.
    start: u32,
    end: u32,
    /// How many of the tokens before it are borrowed.
    earlier: u32,
    /// The offset of its header's text.
    base: u32,
}

enum Place<'a> {
    /// An index into the unit's own tokens.
    Own(usize),
    Borrowed(&'a Borrowed, library::PackedToken),
}

/// All tokens of a translation unit. The last is `End`, and the brackets balance: where the source's do not, the
/// preprocessor reports an error and `End` is the only token.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub(crate) own: Vec<Token>,
    /// How far the partner of each of those is. Only a bracket has one.
    to_partners: Vec<i32>,
    borrowed: Vec<Borrowed>,
    /// For each block of tokens, the first run that ends after the block's start.
    blocks: Vec<u32>,
    /// The index after the last borrowed token, and how many there are.
    borrowed_end: usize,
    borrowed_count: usize,
    pub(crate) spellings: Spellings,
    /// Each change of `#pragma pack`, by the index of the first token that it governs.
    pub(crate) packing: Vec<(u32, Option<u8>)>,
    /// Each class of `std` that `#pragma glassc supplement` names, with the token after the pragma.
    pub(crate) supplements: Vec<(Name, u32)>,
    /// The token after each imported module, but for the unit's own.
    pub module_ends: Vec<(u32, String)>,
    /// Those among them whose exports are not for this unit to see.
    pub unseen_modules: Vec<String>,
}

impl Tokens {
    const BLOCK: usize = 64;

    /// Adds a run whose header's text starts at the offset `base`.
    pub(crate) fn borrow(&mut self, run: Run, base: u32) {
        let (start, end) = (self.len(), self.len() + run.tokens.len());
        self.blocks.resize(end.div_ceil(Self::BLOCK), self.borrowed.len() as u32);
        let earlier = self.borrowed_count as u32;
        self.borrowed.push(Borrowed { run, start: start as u32, end: end as u32, earlier, base });
        (self.borrowed_end, self.borrowed_count) = (end, self.borrowed_count + run.tokens.len());
    }

    /// Takes the partner of each of the unit's own tokens, as an index among those.
    pub(crate) fn set_partners(&mut self, partners: Vec<u32>) {
        let mut distances: Vec<i32> =
            partners.into_iter().zip(0..).map(|(partner, own)| partner as i32 - own).collect();
        // A pair with runs between its brackets is that much further apart.
        let mut runs = self.borrowed.iter().peekable();
        let (mut open, mut earlier) = (Vec::new(), 0);
        for own in 0..distances.len() {
            if distances[own] == 0 {
                continue;
            }
            while let Some(run) = runs.next_if(|run| (run.start - run.earlier) as usize <= own) {
                earlier = (run.earlier + run.end - run.start) as i32;
            }
            if distances[own] > 0 {
                open.push((own, earlier));
            } else if let Some((opening, before)) = open.pop() {
                distances[opening] += earlier - before;
                distances[own] -= earlier - before;
            }
        }
        self.to_partners = distances;
    }

    /// The tokens from `index` to where the unit's own give way to the library's, or a run of those ends.
    pub fn stretch(&self, index: usize) -> Stretch<'_> {
        let first = match self.place(index) {
            Place::Own(first) => first.min(self.to_partners.len()),
            Place::Borrowed(it, _) => return Stretch::Borrowed(&it.run.tokens[index - it.start as usize..]),
        };
        let next = (index < self.borrowed_end).then(|| self.next_run(index));
        let range = first..next.map_or(self.to_partners.len(), |run| (run.start - run.earlier) as usize);
        Stretch::Own(&self.own[range.clone()], &self.to_partners[range])
    }

    /// The first run that ends after `index`. There is one.
    #[inline]
    fn next_run(&self, index: usize) -> &Borrowed {
        let mut next = self.blocks[index / Self::BLOCK] as usize;
        while self.borrowed[next].end as usize <= index {
            next += 1;
        }
        &self.borrowed[next]
    }

    #[inline]
    fn place(&self, index: usize) -> Place<'_> {
        if index >= self.borrowed_end {
            return Place::Own(index - self.borrowed_count);
        }
        let borrowed = self.next_run(index);
        match index.checked_sub(borrowed.start as usize) {
            Some(within) => Place::Borrowed(borrowed, borrowed.run.tokens[within]),
            None => Place::Own(index - borrowed.earlier as usize),
        }
    }

    #[expect(clippy::len_without_is_empty, reason = "there is always `End`")]
    pub fn len(&self) -> usize {
        self.own.len() + self.borrowed_count
    }

    /// The tokens that are not the lean library's. Their places here are not their indices.
    pub fn own(&self) -> &[Token] {
        &self.own
    }

    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Token> + Clone {
        range.map(|index| self.get(index))
    }

    /// The token at `index`, or `End` past the last.
    #[inline]
    pub fn get(&self, index: usize) -> Token {
        match self.place(index) {
            Place::Own(own) => {
                let end = Token { kind: TokenKind::End, span: Span::default() };
                self.own.get(own).or(self.own.last()).copied().unwrap_or(end)
            }
            Place::Borrowed(borrowed, token) => library::unpack(token, borrowed.base),
        }
    }

    #[inline]
    pub fn kind(&self, index: usize) -> TokenKind {
        match self.place(index) {
            Place::Own(own) => self.own.get(own).map_or(TokenKind::End, |token| token.kind),
            Place::Borrowed(_, token) => library::kind(token),
        }
    }

    /// The index of the bracket that pairs with the one at `index`, in either direction.
    #[inline]
    pub fn matching(&self, index: usize) -> usize {
        index.wrapping_add_signed(match self.place(index) {
            Place::Own(own) => self.to_partners.get(own).map_or(0, |&distance| distance as isize),
            Place::Borrowed(_, token) => library::to_partner(token),
        })
    }

    /// If this token is the lean library's, the entries of its index from here to the end of the run.
    pub fn entries_from(&self, index: usize) -> Option<impl Iterator<Item = Entry> + use<>> {
        let Place::Borrowed(&Borrowed { run, start, .. }, _) = self.place(index) else { return None };
        let earlier = run.entries.partition_point(|&entry| (Entry::unpack(entry, start).start as usize) < index);
        Some(run.entries[earlier..].iter().map(move |&entry| Entry::unpack(entry, start)))
    }

    pub fn spelling(&self, spelling: Spelling) -> &[u8] {
        self.spellings.get(spelling)
    }

    /// The greatest alignment that `#pragma pack` allows at a token.
    pub fn pack_at(&self, index: usize) -> Option<u8> {
        let changes = self.packing.partition_point(|&(first, _)| first as usize <= index);
        self.packing[..changes].last().and_then(|&(_, alignment)| alignment)
    }

    /// The members that glassc adds to one of an older libstdc++'s classes: the body of the class after the pragma.
    pub fn supplement_of(&self, class: Name) -> Option<Range<u32>> {
        let &(_, pragma) = self.supplements.iter().find(|&&(name, _)| name == class)?;
        let keyword = (pragma as usize..self.len()).find(|&at| self.kind(at) == TokenKind::Keyword(Keyword::Struct))?;
        let brace = keyword + 2;
        (self.kind(brace) == TokenKind::Punctuator(Punctuator::LeftBrace))
            .then(|| brace as u32 + 1..self.matching(brace) as u32)
    }

    /// A token as it is written, for messages.
    pub fn text(&self, kind: TokenKind, names: &Names) -> String {
        match kind {
            TokenKind::Identifier(name) => names.text(name).to_owned(),
            TokenKind::Keyword(keyword) => keyword.text().to_owned(),
            TokenKind::Punctuator(punctuator) => punctuator.text().to_owned(),
            TokenKind::Number(spelling) | TokenKind::Character(spelling) | TokenKind::String(spelling) => {
                String::from_utf8_lossy(self.spelling(spelling)).into_owned()
            }
            TokenKind::End => "end of input".to_owned(),
        }
    }
}
