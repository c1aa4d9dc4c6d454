//! Reports errors, or swallows them where a failure only rules out a candidate [temp.deduct].

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::diagnostic::{Note, Severity};

/// Analysis stops after so many errors.
const MAX_ERRORS: usize = 50;
/// A sum is as deep as it is long, and this and every later phase recurse over it.
const MAX_EXPRESSION_DEPTH: u32 = 10_000;
/// So many instantiations, and one more for each token: a template that doubles itself stays shallow.
const MAX_INSTANTIATIONS: usize = 150_000;
const MAX_CHAIN_NOTES: usize = 4;
/// The warning for a fault that would be an error in any instance of the template.
const TEMPLATE_BODY: &str = "template-body";

/// The error has been reported, or deliberately has not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Failed;

pub(super) type Result<T> = std::result::Result<T, Failed>;

/// Returns an error whose message is formatted only if someone will read it.
macro_rules! fail {
    ($sema:ident, $span:expr, $($message:tt)+) => {{
        if $sema.context.errors != Errors::Silent {
            let diagnostic = Diagnostic::error($span, format!($($message)+));
            $sema.report(diagnostic);
        }
        return Err(Failed);
    }};
}

/// As `fail!`, for a message and what the user can do about it.
macro_rules! fail_with_help {
    ($sema:ident, $span:expr, $message:expr, $help:expr $(,)?) => {{
        if $sema.context.errors != Errors::Silent {
            let diagnostic = Diagnostic::error($span, $message).help($help);
            $sema.report(diagnostic);
        }
        return Err(Failed);
    }};
}

/// Why something is being instantiated or synthesized.
#[derive(Clone, Copy)]
pub(super) struct Point {
    subject: Subject,
    span: Span,
    parent: Option<PointId>,
    depth: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Class(ClassId),
    Function(FunctionId),
    Variable(VariableId),
    Template(TemplateId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PointId(u32);
entity_impl!(PointId);

#[derive(Default)]
pub(super) struct Reports {
    pub diagnostics: Vec<Diagnostic>,
    pub error_count: usize,
    points: PrimaryMap<PointId, Point>,
    /// The names whose absence was reported already, or whose declaration a syntax error may have hidden.
    pub excused_names: FxHashSet<FunctionName>,
    library_errors: FxHashSet<String>,
    captured: Option<Diagnostic>,
    /// A template reports a fault once, however often it is instantiated.
    reported_spans: FxHashSet<(Span, Option<&'static str>)>,
    is_fatal: bool,
    /// How many expressions are being analysed, each inside the last.
    expression_depth: u32,
}

impl Reports {
    /// Goes on from the preprocessor's diagnostics.
    pub fn after(diagnostics: Vec<Diagnostic>) -> Reports {
        Reports { diagnostics, ..Reports::default() }
    }
}

impl Sema<'_> {
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Failed {
        match self.context.errors {
            Errors::Silent => {}
            Errors::Captured if diagnostic.is_error() => _ = self.reports.captured.get_or_insert(diagnostic),
            Errors::Captured => {}
            // An instance gives the warnings.
            Errors::Reported if !diagnostic.is_error() && self.is_first_phase() => {}
            Errors::Reported if self.context.is_lenient => {
                self.record(Diagnostic { severity: Severity::Warning, flag: Some(TEMPLATE_BODY), ..diagnostic })
            }
            Errors::Reported => self.record(diagnostic),
        }
        Failed
    }

    /// Reports an error that is built only if someone will read it.
    pub(super) fn reject(&mut self, build: impl FnOnce(&mut Self) -> Diagnostic) -> Failed {
        if self.context.errors == Errors::Silent {
            return Failed;
        }
        let diagnostic = build(self);
        self.report(diagnostic)
    }

    pub(super) fn warn(&mut self, flag: &'static str, span: Span, message: impl Into<String>) {
        if !span.is_system() {
            self.report(Diagnostic::warning(flag, span, message));
        }
    }

    /// An error that `-fpermissive` turns into a warning.
    pub(super) fn tolerate(&mut self, build: impl FnOnce(&mut Self) -> Diagnostic) -> Result<()> {
        if !self.options.permissive || self.context.errors != Errors::Reported {
            return Err(self.reject(build));
        }
        let Diagnostic { span, message, .. } = build(self);
        self.warn("permissive", span, message);
        Ok(())
    }

    /// A habit of Visual C++, which needs `-fms-extensions`.
    pub(super) fn require_ms_extensions(&mut self, span: Span, message: impl Into<String>) -> Result<()> {
        if self.options.ms_extensions {
            return Ok(());
        }
        Err(self.report(Diagnostic::error(span, message).help("Visual C++ accepts this, and so does -fms-extensions")))
    }

    /// Reports that a limit is passed, which no candidate may swallow, and ends the analysis.
    pub(super) fn abort(&mut self, diagnostic: Diagnostic) -> Failed {
        self.record(Diagnostic { is_past_limit: true, ..diagnostic });
        self.reports.is_fatal = true;
        Failed
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.reports.is_fatal
    }

    /// Lets `amend` add what only the caller knows to the error with which `run` fails.
    pub(super) fn amending<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<T>,
        amend: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) -> Result<T> {
        let before = self.reports.diagnostics.len();
        run(self).inspect_err(|_| {
            if self.reports.diagnostics.len() > before
                && !self.has_given_up()
                && let Some(error) = self.reports.diagnostics.pop()
            {
                let amended = amend(self, error);
                self.reports.diagnostics.push(amended);
            }
        })
    }

    /// Asks what the program itself never does, so that not even an instance's error counts.
    pub(super) fn without_diagnostics(&mut self, run: impl FnOnce(&mut Self)) {
        let earlier = std::mem::take(&mut self.reports.diagnostics);
        run(self);
        self.reports.diagnostics = earlier;
    }

    /// Runs something that failed silently once more, to learn why.
    pub(super) fn explain<T>(&mut self, retry: impl FnOnce(&mut Self) -> Result<T>) -> Option<Diagnostic> {
        let outer = self.reports.captured.take();
        let _ = self.with(|context| context.errors = Errors::Captured, retry);
        std::mem::replace(&mut self.reports.captured, outer)
    }

    pub(super) fn point(&mut self, subject: Subject, span: Span) -> Result<PointId> {
        let parent = self.context.point;
        let depth = parent.map_or(1, |parent| self.reports.points[parent].depth + 1);
        if depth > self.program.dialect.template_depth && !self.has_given_up() {
            self.check_depth(subject, span, depth);
        }
        if self.reports.points.len() == MAX_INSTANTIATIONS + self.tokens.len() {
            let message = format!("templates are instantiated more than {MAX_INSTANTIATIONS} times");
            self.abort(Diagnostic::error(span, message).help("does a template need two new instances of itself?"));
        }
        if self.has_given_up() {
            return Err(Failed);
        }
        Ok(self.reports.points.push(Point { subject, span, parent, depth }))
    }

    /// A low `-ftemplate-depth` binds only the user's templates: the rest nest otherwise than with g++.
    fn check_depth(&mut self, subject: Subject, span: Span, depth: u32) {
        let is_implicit = matches!(subject, Subject::Function(id) if self.program[id].is(FunctionProperties::IMPLICIT));
        let limit = depth - 1;
        if limit >= crate::dialect::Dialect::USUAL_TEMPLATE_DEPTH || (span.is_users() && !is_implicit) {
            self.abort(match is_implicit {
                true => Diagnostic::error(span, format!("bases and members are nested more than {limit} deep")),
                false => Diagnostic::error(span, format!("templates are instantiated more than {limit} levels deep"))
                    .help("a recursive template needs a case that ends it"),
            });
        }
    }

    /// Refuses a use of a feature that `-fno-exceptions` or `-fno-rtti` has turned off.
    pub(super) fn require_feature(&mut self, is_on: bool, span: Span, (what, flag): (&str, &str)) -> Result<()> {
        if !is_on && span.is_users() {
            fail!(self, span, "'{what}' cannot be used with '{flag}'");
        }
        Ok(())
    }

    /// Analyses an expression inside the current one, unless that is too deep.
    pub(super) fn nested<T>(&mut self, span: Span, analyze: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.reports.expression_depth == MAX_EXPRESSION_DEPTH {
            let message = format!("operators are chained or nested more than {MAX_EXPRESSION_DEPTH} deep");
            return Err(
                self.abort(Diagnostic::error(span, message).help("split the expression into several statements"))
            );
        }
        self.reports.expression_depth += 1;
        let result = analyze(self);
        self.reports.expression_depth -= 1;
        result
    }

    fn record(&mut self, mut diagnostic: Diagnostic) {
        if self.has_given_up() {
            return;
        }
        // What the library lacks, it tends to lack in several of its functions.
        if diagnostic.span.is_system()
            && diagnostic.is_error()
            && !self.reports.library_errors.insert(diagnostic.message.clone())
        {
            return;
        }
        self.add_instantiation_chain(&mut diagnostic);
        if !self.reports.reported_spans.insert((diagnostic.span, diagnostic.flag)) {
            return;
        }
        if diagnostic.is_error() && self.reports.reported_spans.contains(&(diagnostic.span, Some(TEMPLATE_BODY))) {
            self.reports.diagnostics.retain(|known| (known.span, known.flag) != (diagnostic.span, Some(TEMPLATE_BODY)));
        }
        self.name_iterators(&mut diagnostic);
        self.reports.error_count += usize::from(diagnostic.is_error());
        if self.reports.error_count == MAX_ERRORS {
            diagnostic.help = Some(format!("that makes {MAX_ERRORS} errors, so the rest of the file was not checked"));
            self.reports.is_fatal = true;
        }
        self.reports.is_fatal |= self.options.stops_at_error && diagnostic.is_error();
        self.reports.diagnostics.push(diagnostic);
    }

    /// Moves an error in library code to the user's line that led there, and lists the steps between.
    fn add_instantiation_chain(&self, diagnostic: &mut Diagnostic) {
        let points = &self.reports.points;
        let chain = std::iter::successors(self.context.point, |&point| points[point].parent).map(|point| points[point]);
        let mut user_points = chain.filter(|point| point.span.is_users());
        if diagnostic.span.is_system()
            && let Some(point) = user_points.next()
        {
            let message = format!("'{}' needs it here, in the library", self.short_subject_text(point.subject));
            let span = std::mem::replace(&mut diagnostic.span, point.span);
            diagnostic.notes.push(Note { span, message });
        }
        let (own, mut last) = (diagnostic.span, diagnostic.span);
        for point in user_points
            .filter(|point| {
                std::mem::replace(&mut last, point.span) != point.span
                    && !(matches!(point.subject, Subject::Template(_)) && point.span.contains(own))
            })
            .take(MAX_CHAIN_NOTES)
        {
            let message = format!("in '{}', which is needed here", self.subject_text(point.subject));
            diagnostic.notes.push(Note { span: point.span, message });
        }
    }

    /// A function goes without its parameters and template arguments, and without a class that the library hides.
    fn short_subject_text(&self, subject: Subject) -> String {
        let Subject::Function(function) = subject else { return self.subject_text(subject) };
        let Function { name, owner, .. } = self.program[function];
        match (self.program.owner_text(owner), name) {
            (owner, FunctionName::Constructor | FunctionName::Destructor) => owner,
            (owner, _) if owner == "::" || owner.contains("__") => self.show(name),
            (owner, _) => format!("{owner}::{}", self.show(name)),
        }
    }

    fn subject_text(&self, subject: Subject) -> String {
        match subject {
            Subject::Class(class) => self.show(class),
            Subject::Function(function) => self.show(function),
            Subject::Variable(variable) => self.show(variable),
            Subject::Template(template) => self.show(template),
        }
    }

    pub(super) fn show(&self, subject: impl Show) -> String {
        subject.show(&self.program)
    }
}

/// Something that a message can name.
pub(super) trait Show {
    fn show(self, program: &Program) -> String;
}

macro_rules! show {
    ($($subject:ty => |$value:ident, $program:ident| $text:expr,)*) => {$(
        impl Show for $subject {
            fn show(self, $program: &Program) -> String {
                let $value = self;
                $text
            }
        }
    )*};
}

show! {
    Type => |ty, program| program.type_text(ty),
    Name => |name, program| program.names.text(name).to_owned(),
    FunctionName => |name, program| program.unqualified_name_text(name),
    ClassId => |class, program| program.class_text(class),
    FunctionId => |function, program| program.function_text(function),
    VariableId => |variable, program| program.variable_text(variable),
    TemplateId => |template, program| program.unqualified_name_text(program[template].name),
    FieldId => |field, program| program.names.text(program[field].name).to_owned(),
    Span => |span, program| program.sources.text(span).into_owned(),
}
