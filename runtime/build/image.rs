//! Packs the editions of the library into the tables that `src/lib.rs` embeds.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use glassc_preprocessor::library::{self, EDITIONS, Entry, PackedEntry, PackedToken, Step};
use glassc_preprocessor::name::{FixedNames, Name, Names};
use glassc_preprocessor::outline::Outliner;
use glassc_preprocessor::preprocess;
use glassc_preprocessor::source::Span;
use glassc_preprocessor::token::{Keyword, Punctuator, Spelling, Token, TokenKind, Tokens};

use crate::edition::Edition;
use crate::{Result, embed};

/// What makes a name one that no program may use [lex.name].
const RESERVED_PREFIX: &str = "_M_";

type Run = (Vec<PackedToken>, Vec<PackedEntry>);

pub struct Image<'a> {
    headers: &'a [String],
    steps: Vec<[Vec<Step>; EDITIONS.len()]>,
    names: Names,
    spellings: Vec<String>,
    /// Each run with its number. Most are the same in several editions.
    runs: HashMap<Run, u32>,
}

impl<'a> Image<'a> {
    pub fn new(headers: &'a [String]) -> Self {
        let steps = vec![Default::default(); headers.len()];
        Image { headers, steps, names: Names::new(), spellings: Vec::new(), runs: HashMap::new() }
    }

    pub fn add(&mut self, index: usize, edition: &Edition) -> Result<()> {
        let names = self.adopt_names(edition)?;
        let mut located = Vec::new();
        for token in edition.source.tokens.own().iter().filter(|token| token.kind != TokenKind::End) {
            let (header, span) = edition.locate(token.span).ok_or("a token lies in no header")?;
            let earlier_directives = edition.directives[header].partition_point(|&(offset, _)| offset < span.start);
            let kind = self.adopt(token.kind, &names, &edition.source.tokens);
            located.push(((header, earlier_directives), Token { kind, span }));
        }
        let (mut steps, mut outliner) = (edition.directives.clone(), Outliner::default());
        for run in located.chunk_by(|first, second| first.0 == second.0) {
            let ((header, _), first) = run[0];
            let tokens = preprocess::pair(one_name_a_using(run.iter().map(|&(_, token)| token)))
                .ok_or_else(|| format!("<{}>: a directive that stays stands between brackets", self.headers[header]))?;
            let next = self.runs.len() as u32;
            let number = *self.runs.entry((pack(&tokens), outline(&tokens, &mut outliner))).or_insert(next);
            steps[header].push((first.span.start, Step::Tokens(number)));
        }
        for (all, mut steps) in self.steps.iter_mut().zip(steps) {
            steps.sort_by_key(|&(offset, _)| offset);
            all[index] = steps.into_iter().map(|(_, step)| step).collect();
        }
        Ok(())
    }

    /// Our name for each identifier among the edition's tokens.
    fn adopt_names(&mut self, edition: &Edition) -> Result<HashMap<Name, Name>> {
        let (mut adopted, names) = (HashMap::new(), &edition.source.names);
        for token in edition.source.tokens.own() {
            if let TokenKind::Identifier(name) = token.kind
                && !adopted.contains_key(&name)
            {
                let mut text = names.text(name).to_owned();
                if edition.reserved.contains(&text) {
                    text.insert_str(0, RESERVED_PREFIX);
                    names.find(&text).map_or(Ok(()), |_| Err(format!("'{text}' is written, and is also made")))?;
                }
                adopted.insert(name, self.names.intern(&text));
            }
        }
        Ok(adopted)
    }

    fn adopt(&mut self, kind: TokenKind, names: &HashMap<Name, Name>, tokens: &Tokens) -> TokenKind {
        let mut spelling = |spelling| {
            let text = String::from_utf8_lossy(tokens.spelling(spelling));
            // The suffix in `operator""s` is a name, which the parser cannot intern.
            text.strip_prefix("\"\"").into_iter().for_each(|suffix| _ = self.names.intern(suffix));
            let number = self.spellings.iter().position(|known| *known == text).unwrap_or(self.spellings.len());
            self.spellings.extend((number == self.spellings.len()).then(|| text.into_owned()));
            Spelling::from_u32(number as u32)
        };
        match kind {
            TokenKind::Identifier(name) => TokenKind::Identifier(names[&name]),
            TokenKind::Number(text) => TokenKind::Number(spelling(text)),
            TokenKind::Character(text) => TokenKind::Character(spelling(text)),
            TokenKind::String(text) => TokenKind::String(spelling(text)),
            TokenKind::Keyword(_) | TokenKind::Punctuator(_) | TokenKind::End => kind,
        }
    }

    pub fn write(self, folder: &Path) -> Result<()> {
        let names = fixed_names(&self.names)?;
        let spellings: String = self.spellings.iter().flat_map(|spelling| [spelling, "\n"]).collect();
        let mut source = format!("Library {{\nnames: {names},\nspellings: {spellings:?},\nheaders: &[\n");
        for (name, editions) in self.headers.iter().zip(&self.steps) {
            let list =
                |steps: &Vec<Step>| steps.iter().map(|step| format!("Step::{step:?}")).collect::<Vec<_>>().join(", ");
            let steps = editions.iter().map(|steps| format!("&[{}]", list(steps))).collect::<Vec<_>>().join(", ");
            writeln!(source, "Header {{ name: {name:?}, text: {}, steps: [{steps}] }},", embed("include", name))?;
        }
        source.push_str("],\nruns: &[\n");
        let mut runs: Vec<_> = self.runs.into_iter().collect();
        runs.sort_by_key(|&(_, number)| number);
        let mut all = Run::default();
        for ((tokens, entries), _) in runs {
            writeln!(source, "run({:?}, {:?}),", [all.0.len(), tokens.len()], [all.1.len(), entries.len()])?;
            all.0.extend(tokens);
            all.1.extend(entries);
        }
        fs::write(folder.join("tokens"), all.0.as_flattened())?;
        fs::write(folder.join("entries"), all.1.as_flattened())?;
        Ok(fs::write(folder.join("library.rs"), source + "],\n}")?)
    }
}

/// The source of the table.
fn fixed_names(names: &Names) -> Result<String> {
    let (mut texts, mut bounds, mut slots) = (String::new(), vec![0], vec![[0; 2]; 2 * names.texts().len()]);
    for (text, number) in names.texts().zip(1..) {
        texts.push_str(text);
        bounds.push(u16::try_from(texts.len())?);
        let (tag, mut probes) = FixedNames::probes(text.as_bytes(), slots.len());
        let free = probes.find(|&slot| slots[slot][1] == 0);
        slots[free.ok_or("the table of names is full")?] = [tag, number];
    }
    Ok(format!("FixedNames {{ texts: {texts:?}, bounds: &{bounds:?}, slots: &{slots:?} }}"))
}

/// Writes `using a, b;` as `using a; using b;`, so that asking for one name does not declare the other. Adds `End`.
fn one_name_a_using(run: impl Iterator<Item = Token>) -> Vec<Token> {
    let (mut tokens, mut is_in_using) = (Vec::new(), false);
    for token in run {
        match token.kind {
            TokenKind::Punctuator(Punctuator::Comma) if is_in_using => {
                let kinds = [TokenKind::Punctuator(Punctuator::Semicolon), TokenKind::Keyword(Keyword::Using)];
                tokens.extend(kinds.map(|kind| Token { kind, ..token }));
                continue;
            }
            TokenKind::Identifier(_) | TokenKind::Punctuator(Punctuator::ColonColon) => {}
            kind => is_in_using = kind == TokenKind::Keyword(Keyword::Using),
        }
        tokens.push(token);
    }
    tokens.push(Token { kind: TokenKind::End, span: Span::default() });
    tokens
}

fn pack(tokens: &Tokens) -> Vec<PackedToken> {
    (0..tokens.len() - 1).map(|at| library::pack(tokens.get(at), tokens.matching(at) as i32 - at as i32)).collect()
}

/// Tries wherever a declaration may start. An entry for a place where none does is never asked for.
fn outline(tokens: &Tokens, outliner: &mut Outliner) -> Vec<PackedEntry> {
    let (mut entries, mut at) = (Vec::new(), 0);
    let is_boundary = |at: &usize| {
        use Punctuator::{LeftBrace, RightBrace, Semicolon};
        matches!(tokens.kind(*at), TokenKind::Punctuator(Semicolon | LeftBrace | RightBrace))
    };
    // An indexed declaration has its own linkage alone, so that `extern "C" { #include <math.h> }` changes nothing.
    let opens_linkage_block = |at| {
        matches!(
            (tokens.kind(at - 1), tokens.kind(at)),
            (TokenKind::String(_), TokenKind::Punctuator(Punctuator::LeftBrace))
        )
    };
    assert!(!(1..tokens.len()).any(opens_linkage_block), "a lean header must write `extern \"C\"` on each declaration");
    while at < tokens.len() {
        at = match outliner.outline(tokens, at) {
            Some(outline) => {
                let entry = |&key| Entry { start: at as u32, end: outline.end as u32, key }.pack();
                entries.extend(outline.keys.iter().map(entry));
                outline.end
            }
            None => (at..tokens.len()).find(is_boundary).map_or(tokens.len(), |boundary| boundary + 1),
        };
    }
    entries
}
