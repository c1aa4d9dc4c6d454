//! From pieces to the parser's tokens: translation phase 7's first step [lex.phases].

use super::{brackets, keywords, modules};
use rustc_hash::FxHashMap;

use super::encoding::stray_character;
use super::piece::{Kind, Piece, word_kind};
use super::pragma::{Packing, Regions, words};
use super::reader::Preprocessor;
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::Span;
use crate::token::{Punctuator, Spelling, Token, TokenKind, Tokens};

/// What the pragmas so far have said to later phases.
#[derive(Default)]
struct Pragmas {
    packing: Packing,
    /// Each value of `#pragma pack`, after the token from which it holds.
    packing_changes: Vec<(u32, Option<u8>)>,
    diagnostics: Regions,
    visibilities: Regions,
    /// Each name of `#pragma GCC poison`, with the token from which it is forbidden.
    poisoned: FxHashMap<Name, u32>,
    supplements: Vec<(Name, u32)>,
}

impl Preprocessor<'_> {
    pub fn collect(&mut self) -> Tokens {
        let mut result = Tokens::default();
        result.own.reserve(1 << 14);
        let mut pragmas = Pragmas::default();
        let frees_keywords = keywords::are_any_free(self.options);
        loop {
            let tokens = &mut result.own;
            let first_plain = tokens.len();
            self.collect_plain(tokens);
            if frees_keywords {
                self.free_keywords(&mut tokens[first_plain..]);
            }
            let (piece, count) = (self.next(), result.len() as u32);
            result.module_ends.extend(self.modules.ended.drain(..).map(|module| (count, module)));
            let (tokens, mut span) = (&mut result.own, piece.span);
            let kind = match piece.kind {
                Kind::Identifier(name)
                    if self.options.standard >= 2020
                        && modules::may_begin_directive(name)
                        && self.module_directive(piece) =>
                {
                    continue;
                }
                Kind::Identifier(name)
                    if frees_keywords && span.is_users() && keywords::is_free(self.options, self.names.text(name)) =>
                {
                    TokenKind::Identifier(name)
                }
                Kind::Identifier(name) => word_kind(name, self.options.standard),
                Kind::Punctuator(Punctuator::Spaceship) if self.options.standard < 2020 => {
                    tokens.push(Token { kind: TokenKind::Punctuator(Punctuator::LessEqual), span });
                    TokenKind::Punctuator(Punctuator::Greater)
                }
                Kind::Punctuator(Punctuator::ShiftRight) => {
                    let is_written = span.end - span.start == 2;
                    let first = Span { end: span.end - u32::from(is_written), ..span };
                    tokens.push(Token { kind: TokenKind::Punctuator(Punctuator::GreaterGlued), span: first });
                    span.start += u32::from(is_written);
                    TokenKind::Punctuator(Punctuator::Greater)
                }
                Kind::Stray(_) | Kind::Punctuator(Punctuator::Hash | Punctuator::HashHash) => {
                    self.report(self.stray(piece));
                    continue;
                }
                Kind::Punctuator(punctuator) => TokenKind::Punctuator(punctuator),
                Kind::Number(spelling) => TokenKind::Number(spelling),
                Kind::Character(spelling) => TokenKind::Character(spelling),
                Kind::String(spelling) => {
                    // The suffix in `operator""_km` is a name, which the parser cannot intern.
                    if let Some(suffix @ [_, ..]) = self.spellings.get(spelling).strip_prefix(b"\"\"") {
                        self.names.intern(&String::from_utf8_lossy(suffix));
                    }
                    TokenKind::String(spelling)
                }
                Kind::Pragma(text) => {
                    self.obey_pragma(text, span, &result, &mut pragmas);
                    continue;
                }
                Kind::Run(run) => {
                    self.options.library.into_iter().for_each(|it| result.borrow(it.runs[run as usize], span.start));
                    continue;
                }
                Kind::Directive | Kind::EndOfMacro(_) | Kind::End => break,
            };
            tokens.push(Token { kind, span });
        }
        self.report_poisoned(&result.own, &pragmas.poisoned);
        self.sources.diagnostics = pragmas.diagnostics.finish(&self.sources);
        self.sources.visibilities = pragmas.visibilities.finish(&self.sources);
        (result.packing, result.supplements) = (pragmas.packing_changes, pragmas.supplements);
        self.choose_by_names(result.own.iter().map(|token| token.kind));
        self.match_brackets(&mut result);
        result
    }

    /// `written` are tokens that stand in the source as they are.
    fn free_keywords(&mut self, written: &mut [Token]) {
        for token in written.iter_mut().take_while(|token| token.span.is_users()) {
            if let TokenKind::Keyword(_) = token.kind
                && let spelling = self.sources.text(token.span)
                && keywords::is_free(self.options, &spelling)
            {
                token.kind = TokenKind::Identifier(self.names.intern(&spelling));
            }
        }
    }

    /// What a macro from before the pragma expands to is exempt, and so are system headers.
    fn report_poisoned(&mut self, tokens: &[Token], poisoned: &FxHashMap<Name, u32>) {
        for (token, index) in tokens.iter().zip(0..).take_while(|_| !poisoned.is_empty()) {
            if let TokenKind::Identifier(name) = token.kind
                && poisoned.get(&name).is_some_and(|&since| since <= index)
                && token.span.is_users()
                && self.sources.text(token.span) == self.names.text(name)
            {
                let message = format!("'{}' is forbidden by '#pragma GCC poison'", self.names.text(name));
                self.report(Diagnostic::error(token.span, message));
            }
        }
    }

    fn obey_pragma(&mut self, text: Spelling, span: Span, earlier: &Tokens, pragmas: &mut Pragmas) {
        let text = String::from_utf8_lossy(self.spellings.get(text)).into_owned();
        match &words(&text)[..] {
            ["pack", rest @ ..] => match pragmas.packing.apply(rest) {
                Ok(()) => pragmas.packing_changes.push((earlier.len() as u32, pragmas.packing.current)),
                Err(why) => {
                    self.report(Diagnostic::warning("pragmas", span, format!("'#pragma pack' is ignored: {why}")))
                }
            },
            ["GCC", "diagnostic", rest @ ..] => pragmas.diagnostics.apply(rest, span),
            ["GCC", "visibility", rest @ ..] => pragmas.visibilities.apply(rest, span),
            ["GCC", "poison", names @ ..] => names.iter().for_each(|name| {
                _ = pragmas.poisoned.entry(self.names.intern(name)).or_insert(earlier.own.len() as u32)
            }),
            ["GCC", "optimize", options @ ..] => {
                if let Err(problem) = self.sources.requests.optimize(&options.join(",")) {
                    self.report(Diagnostic::error(span, problem));
                }
            }
            ["GCC", "pch_preprocess", ..] => {
                self.report(Diagnostic::error(span, "precompiled headers are not supported"))
            }
            ["weak", names @ ..] => match names.concat().split_once('=') {
                Some((name, target)) => self.sources.requests.weak_aliases.push((name.to_owned(), target.to_owned())),
                None => self.sources.requests.weak.extend(names.first().map(|&name| name.to_owned())),
            },
            ["glassc", "supplement", class] => {
                pragmas.supplements.push((self.names.intern(class), earlier.len() as u32));
            }
            ["fortify", level] => self.sources.requests.fortify_level = level.parse().unwrap_or(0),
            ["redefine_extname", old, new] => {
                self.sources.requests.renamed.insert((*old).to_owned(), (*new).to_owned());
            }
            _ => {}
        }
    }

    /// Pairs the brackets and adds `End`. After any error, `End` is all that the parser gets.
    fn match_brackets(&mut self, result: &mut Tokens) {
        let end =
            Token { kind: TokenKind::End, span: result.own.last().map_or(Span::default(), |last| last.span.after()) };
        result.own.push(end);
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            match brackets::partners(&result.own, &self.sources) {
                Ok(partners) => return result.set_partners(partners),
                Err(error) => self.report(error),
            }
        }
        *result = Tokens::default();
        result.own = vec![end];
    }

    fn stray(&self, piece: Piece) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(piece.span, message);
        let bytes = self.text(&piece);
        let Ok(text) = std::str::from_utf8(bytes).or_else(|invalid| match bytes[0] {
            b'"' => Ok("\""),
            b'\'' => Ok("'"),
            _ => Err(invalid),
        }) else {
            return error("these bytes are not UTF-8, and stand outside a comment or a string")
                .help("name the file's encoding, as in -finput-charset=GBK");
        };
        if text.starts_with(['"', '\'']) {
            return error(&format!("the closing {} is missing from this line", &text[..1]));
        }
        if text.contains("R\"") {
            return error("this raw string is never closed");
        }
        match stray_character(text) {
            Some((stray, twin)) => {
                let offset = text.find(stray).filter(|_| self.sources.bytes(piece.span) == bytes);
                let start = offset.map(|offset| piece.span.start + offset as u32);
                let span = start.map_or(piece.span, |start| Span { start, end: start + stray.len_utf8() as u32 });
                let message = format!("stray '{stray}' (U+{:04X}) in the program", u32::from(stray));
                Diagnostic { help: twin.map(|twin| advice_for_twin(stray, twin)), ..Diagnostic::error(span, message) }
            }
            None if text == "\\" => error("stray '\\' in the program"),
            None => error(&format!("stray '{}' in the program", text.escape_debug())),
        }
    }
}

fn advice_for_twin(stray: char, twin: char) -> String {
    let wanted = match twin {
        ' ' => "space".to_owned(),
        '\'' | '"' => format!("quote, {twin}"),
        _ => format!("'{twin}'"),
    };
    match stray {
        '\u{3000}'..='\u{303f}' | '\u{ff01}'..='\u{ff5e}' => {
            format!("this is full-width, and C++ needs the plain {wanted}: switch the input method to English")
        }
        _ => format!("it only looks like what C++ needs, the plain {wanted}"),
    }
}
