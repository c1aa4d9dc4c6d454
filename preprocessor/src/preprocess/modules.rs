//! `import` and `module` [cpp.import], [cpp.module].
//!
//! An import reads the source of the module's interface, once, so nothing has to be built beforehand. What keeps that
//! from being an `#include` is recorded in each [`ModuleUnit`] for the later phases.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::Flavor;
use super::encoding::decode;
use super::lexer::{self, Lexeme};
use super::macros::MacroId;
use super::missing::STANDARD_HEADERS;
use super::piece::{Kind, Piece};
use super::reader::Preprocessor;
use super::search::{Start, read_source};
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::{ModuleUnit, Span};
use crate::token::{Keyword, Punctuator};

const EXTENSIONS: [&str; 8] = ["cppm", "ixx", "cxxm", "ccm", "mpp", "cpp", "cc", "cxx"];
/// The headers that `import std;` leaves out: they hold only macros or old names, or need another library.
const NOT_IN_STD: [&str; 9] =
    ["cassert", "ccomplex", "ciso646", "cstdalign", "cstdbool", "ctgmath", "execution", "stacktrace", "strstream"];

#[derive(Default)]
pub(super) struct Modules {
    /// The name of the unit that is being compiled, with its partition, and whether it can be imported.
    own: Option<(String, bool)>,
    /// Each import of a named module that lets the unit see something, if it sees the importer: `None` for itself.
    passed_on: Vec<(Option<String>, String)>,
    imported: FxHashSet<String>,
    /// `-E` has printed a word that can begin a directive.
    pub may_import: bool,
    /// The imports that are being read, innermost last.
    open: Vec<Import>,
    /// The modules that have been read to their end since the last token.
    pub ended: Vec<String>,
    /// What each file that was looked at can be imported as.
    declared: FxHashMap<PathBuf, Option<String>>,
    /// While `std` is read: how many files wait, and the first macro that it can have defined.
    open_library: Option<(usize, MacroId)>,
    /// The macros that it has defined, and does not export.
    library_macros: Vec<(Name, MacroId)>,
}

impl Modules {
    /// Those that were read only because another imports them without `export` [module.import].
    pub fn unseen(&self) -> Vec<String> {
        let mut seen = vec![None];
        for next in 0.. {
            let Some(&importer) = seen.get(next) else { break };
            for (_, imported) in self.passed_on.iter().filter(|(from, _)| from.as_deref() == importer) {
                seen.extend(Some(Some(imported.as_str())).filter(|it| !seen.contains(it)));
            }
        }
        let is_unseen = |name: &&String| !name.contains([':', '<']) && !seen.contains(&Some(name));
        let mut unseen: Vec<_> = self.imported.iter().filter(is_unseen).cloned().collect();
        unseen.sort();
        unseen
    }

    fn own_module(&self) -> Option<&str> {
        self.own.as_ref().map(|(name, _)| module_of(name))
    }
}

struct Import {
    name: String,
    /// How many files wait while it is read.
    depth: usize,
    /// Those of the importing file, which the module does not see.
    hidden_macros: Vec<(Name, MacroId)>,
}

#[inline]
pub(super) fn may_begin_directive(name: Name) -> bool {
    matches!(name, Name::IMPORT | Name::MODULE) || name.keyword() == Some(Keyword::Export)
}

/// The name, with any partition, under which a source can be imported.
fn importable_name(text: &[u8]) -> Option<String> {
    let (mut position, mut line) = (0, Vec::<&[u8]>::new());
    loop {
        position = lexer::skip_blanks(text, position);
        if *text.get(position)? == b'\n' {
            position += 1;
            line.clear();
            continue;
        }
        let (lexeme, length) = lexer::scan(&text[position..]);
        let (token, end) = (&text[position..position + length], position + length);
        position = match (lexeme, &line[..]) {
            (Lexeme::BlockComment, _) => lexer::block_comment_end(text, end)?,
            (Lexeme::LineComment, _) => lexer::line_comment_end(text, end),
            (Lexeme::Punctuator(Punctuator::Hash), []) => lexer::line_end(text, end),
            (Lexeme::Punctuator(Punctuator::Semicolon), [b"export", b"module", name @ ..]) => {
                return String::from_utf8(name.concat()).ok();
            }
            (Lexeme::Punctuator(Punctuator::Semicolon), [b"module", name @ ..]) if !name.is_empty() => {
                return String::from_utf8(name.concat()).ok().filter(|name| name.contains(':'));
            }
            _ => {
                line.push(token);
                end
            }
        };
    }
}

fn module_of(name: &str) -> &str {
    name.split_once(':').map_or(name, |(module, _)| module)
}

impl Preprocessor<'_> {
    /// Obeys the directive that begins with this word, if one does.
    pub fn module_directive(&mut self, mut word: Piece) -> bool {
        let (text, position) = (self.file_text(), self.cursor.position);
        let before =
            text[..position].strip_suffix(self.text(&word)).filter(|_| self.pending.is_empty() && word.span.is_users());
        if !before.is_some_and(|before| {
            before.iter().rev().find(|byte| !b" \t".contains(byte)).is_none_or(|&byte| byte == b'\n')
        }) {
            return false;
        }
        let word_after = |position| {
            let rest = &text[lexer::skip_blanks(text, position)..];
            (&rest[..lexer::word_length(rest)], rest)
        };
        let (is_exported, (next, rest)) =
            (!matches!(word.kind, Kind::Identifier(Name::IMPORT | Name::MODULE)), word_after(position));
        let is_directive = match rest {
            _ if is_exported => matches!(next, b"import" | b"module"),
            [b':', b':', ..] => false,
            [b'<' | b'"', ..] => word.kind == Kind::Identifier(Name::IMPORT),
            [b':', ..] => true,
            [b';', ..] => word.kind == Kind::Identifier(Name::MODULE),
            _ => !next.is_empty(),
        };
        if !is_directive {
            return false;
        }
        if is_exported {
            word = self.next_raw();
        }
        let outcome = match word.kind {
            Kind::Identifier(Name::IMPORT) => self.import(is_exported, word.span),
            _ => self.declare_module(is_exported, word.span),
        };
        outcome.unwrap_or_else(|error| self.stop(error));
        true
    }

    /// Reads up to the `;`, and gives the name and where the directive stands.
    fn module_name(&mut self, start: Span) -> Result<(String, Span), Diagnostic> {
        let mut name = Vec::new();
        loop {
            let piece = self.next_raw();
            match piece.kind {
                Kind::Identifier(_) | Kind::Punctuator(Punctuator::Dot | Punctuator::Colon) => {
                    name.extend(self.text(&piece))
                }
                Kind::Punctuator(Punctuator::Semicolon) => {
                    return Ok((String::from_utf8_lossy(&name).into_owned(), start.to(piece.span)));
                }
                _ => return Err(self.expected("';' after the name of the module", &piece)),
            }
        }
    }

    fn declare_module(&mut self, is_exported: bool, start: Span) -> Result<(), Diagnostic> {
        let (name, span) = self.module_name(start)?;
        if matches!(&*name, "" | ":private") {
            return Ok(());
        }
        let is_importable = is_exported || name.contains(':');
        if self.modules.open.is_empty() && self.modules.own.replace((name.clone(), is_importable)).is_some() {
            return Err(Diagnostic::error(span, "a file can belong to only one module"));
        }
        let purview = self.cursor.span(self.cursor.position, self.file_text().len());
        self.sources.modules.push(ModuleUnit {
            module: module_of(&name).to_owned(),
            purview,
            is_importable,
            is_interface: is_exported,
        });
        if is_importable { Ok(()) } else { self.enter_module(name, false, span) }
    }

    fn import(&mut self, is_exported: bool, start: Span) -> Result<(), Diagnostic> {
        let text = self.file_text();
        if matches!(text.get(lexer::skip_blanks(text, self.cursor.position)), Some(b'<' | b'"')) {
            let (request, span) = self.header_name(Start::First)?;
            self.expect(Punctuator::Semicolon)?;
            // A header unit is read once, with or without a guard.
            if self.modules.imported.insert(format!("<{}>", request.name)) {
                self.include_request(&request, span);
            }
            return Ok(());
        }
        let (mut name, span) = self.module_name(start)?;
        let importer =
            self.modules.open.last().map(|import| &import.name).or(self.modules.own.as_ref().map(|(own, _)| own));
        if name.starts_with(':') {
            let importer = importer
                .ok_or_else(|| Diagnostic::error(span, "only a unit of its own module can import a partition"))?;
            name.insert_str(0, module_of(importer));
        }
        let own = self.modules.own.iter().filter(|(_, is_importable)| *is_importable).map(|(own, _)| own);
        let cycle = own.chain(self.modules.open.iter().map(|import| &import.name)).skip_while(|&open| *open != name);
        match &*name {
            _ if let cycle @ [_, ..] = &cycle.cloned().collect::<Vec<_>>()[..] => Err(Diagnostic::error(
                span,
                format!("modules cannot import each other in a circle: {} -> {name}", cycle.join(" -> ")),
            )),
            "std" | "std.compat" => {
                self.import_standard_library();
                Ok(())
            }
            _ => self.enter_module(name, is_exported, span),
        }
    }

    fn import_standard_library(&mut self) {
        if !self.modules.imported.insert("std".to_owned()) {
            return;
        }
        let text = match self.headers.flavor {
            Flavor::Lean => "#include <bits/std_module.h>\n".to_owned(),
            Flavor::System => {
                let headers = STANDARD_HEADERS.split(' ').filter(|header| !NOT_IN_STD.contains(header));
                headers.map(|it| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n")).collect()
            }
        };
        self.enter_text("<std>", text.into_bytes().into(), true);
        self.modules.open_library = Some((self.includers.len(), self.macros.all.next_key()));
    }

    /// A system header that is included after `import std;` has been read already, so it gives its macros this way.
    pub fn show_library_macros(&mut self) {
        for (name, definition) in std::mem::take(&mut self.modules.library_macros) {
            if !self.macros.is_defined(name) {
                self.macros.restore(name, definition);
            }
        }
    }

    fn enter_module(&mut self, name: String, is_exported: bool, span: Span) -> Result<(), Diagnostic> {
        let importer = self.modules.open.last().map(|import| module_of(&import.name));
        let importer = importer.filter(|&module| Some(module) != self.modules.own_module()).map(str::to_owned);
        if is_exported || importer.is_none() {
            self.modules.passed_on.push((importer, module_of(&name).to_owned()));
        }
        if !self.modules.imported.insert(name.clone()) {
            return Ok(());
        }
        let path = self.find_interface(&name, span)?;
        let Ok(Some(header)) = self.headers.open(path.clone(), false, None) else {
            return Err(Diagnostic::error(span, format!("cannot read '{}'", path.display())));
        };
        let hidden_macros = self.take_macros_of_file();
        self.enter_header(header, span);
        self.modules.open.push(Import { name, depth: self.includers.len(), hidden_macros });
        Ok(())
    }

    /// At the end of a file, before its includer goes on.
    pub fn end_any_import(&mut self) {
        if let Some((_, first)) = self.modules.open_library.take_if(|&mut (depth, _)| depth == self.includers.len()) {
            self.modules.library_macros = self.macros.take_where(|id, _| id.as_u32() >= first.as_u32());
        }
        let Some(import) = self.modules.open.pop_if(|import| import.depth == self.includers.len()) else { return };
        self.take_macros_of_file();
        import.hidden_macros.into_iter().for_each(|(name, definition)| self.macros.restore(name, definition));
        if !import.name.contains(':') && self.modules.own_module() != Some(&import.name) {
            self.modules.ended.push(import.name);
        }
    }

    fn take_macros_of_file(&mut self) -> Vec<(Name, MacroId)> {
        let file = self.cursor.span(0, self.file_text().len());
        self.macros.take_where(|_, definition| file.contains(definition.span))
    }

    /// Looks among the other sources of the command, then beside the importing file, then on the include path.
    fn find_interface(&mut self, name: &str, span: Span) -> Result<PathBuf, Diagnostic> {
        let beside = self
            .cursor
            .header
            .and_then(|id| self.headers.all[id].path.parent())
            .unwrap_or(&self.headers.main_directory)
            .to_owned();
        let directories =
            [&beside].into_iter().chain(&self.options.quote_directories).chain(&self.options.include_directories);
        for files in std::iter::once(self.options.other_sources.clone()).chain(directories.map(|it| sources_in(it))) {
            let mut matches = files.into_iter().filter(|path| {
                let read = || read_source(std::fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?, 0).ok();
                let declared = || importable_name(&decode(read()?, self.options.charset));
                self.modules.declared.entry(path.clone()).or_insert_with(declared).as_deref() == Some(name)
            });
            match (matches.next(), matches.next()) {
                (Some(only), None) => return Ok(only),
                (Some(one), Some(other)) => {
                    let message = format!(
                        "both '{}' and '{}' say that they are the module '{name}'",
                        one.display(),
                        other.display()
                    );
                    return Err(Diagnostic::error(span, message).help("name just one of them on the command line"));
                }
                (None, _) => {}
            }
        }
        let advice = format!(
            "a file with 'export module {name};' must be on the command line, beside this one or in a -I directory"
        );
        Err(Diagnostic::error(span, format!("cannot find the module '{name}'")).help(advice))
    }
}

fn sources_in(directory: &Path) -> Vec<PathBuf> {
    let entries = Path::new(".").join(directory).read_dir().into_iter().flatten().flatten();
    let is_source = |path: &PathBuf| path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known));
    let mut sources: Vec<_> = entries.map(|entry| directory.join(entry.file_name())).filter(is_source).collect();
    sources.sort();
    sources
}
