//! Statements, in the shape that the user wrote them: `for` loops stay `for` loops, and `else if` chains stay flat.

use glassc_lowering::ir::{
    Block, Expr, ExprKind, IntKind, LocalId, Loop, Reason, Stmt, StmtKind, Type, TypeId, Visitor,
};

use super::Printer;
use crate::c::code::{BREAK, Code};
use crate::c::listing::Voice;
use crate::c::literal;
use crate::c::shape::Form;

/// After a longer one, a value that does not fit starts on a line of its own.
const LONGEST_UNBROKEN_DECLARATION: usize = 32;

impl Printer<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        let span = self.out.span;
        self.scoped(|printer| printer.statements(block));
        self.out.span = span;
    }

    pub(super) fn statements(&mut self, block: &[Stmt]) {
        let mut rest = block.iter().peekable();
        while let Some(stmt) = rest.next() {
            let next = rest.peek().map(|next| &next.kind);
            if let (StmtKind::Case { .. }, Some(&StmtKind::Goto(label))) = (&stmt.kind, next) {
                self.statement(stmt, &format!(": goto {};", self.labels[label]));
                rest.next();
                continue;
            }
            // Before C23, a label must be followed by a statement proper.
            let is_bare = matches!(next, None | Some(StmtKind::Declare(..) | StmtKind::Note | StmtKind::Cleanup(_)));
            self.statement(stmt, if is_bare { ":;" } else { ":" });
        }
    }

    fn statement(&mut self, stmt: &Stmt, colon: &str) {
        if matches!(&stmt.kind, StmtKind::Cleanup(cleanup) if !self.pads.is_reached(cleanup.pad)) {
            return;
        }
        if let Some((local, value)) = self.constant_temporary(stmt) {
            self.locals[local] = self.compound_literal(value, self.body.locals[local].ty);
            return;
        }
        self.introduce(stmt);
        match &stmt.kind {
            StmtKind::Declare(local, value) => self.declare(*local, value.as_ref()),
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Block(block) => self.nested_block(block),
            StmtKind::If { condition, then, otherwise }
                if otherwise.is_empty()
                    && let Some(exit) = self.added_exit(stmt, then) =>
            {
                let condition = self.leading_expression(condition, Self::condition).text;
                self.out.line(&format!("if ({condition}){BREAK}{exit};"));
            }
            StmtKind::If { condition, then, otherwise } => self.if_chain(condition, then, otherwise),
            StmtKind::Loop(repeat) => self.with_jumps(stmt, |printer| printer.repeat(repeat, None)),
            StmtKind::Switch { value, body } => self.with_jumps(stmt, |printer| printer.switch(value, body)),
            StmtKind::Case { low, high } => self.case(*low, *high, colon),
            StmtKind::Default => self.label(&format!("default{colon}")),
            StmtKind::Label(label) => self.label(&format!("{}{colon}", self.labels[*label])),
            StmtKind::Break => self.out.line("break;"),
            StmtKind::Continue => match &self.continue_label {
                Some(label) => self.out.line(&format!("goto {label};")),
                None => self.out.line("continue;"),
            },
            StmtKind::Goto(label) => self.out.line(&format!("goto {};", self.labels[*label])),
            StmtKind::Return(None) => self.out.line("return;"),
            StmtKind::Return(Some(value)) => {
                let value = self.leading_expression(value, Self::converted).text;
                self.out.line(&format!("return {value};"));
            }
            StmtKind::Cleanup(cleanup) => self.cleanup(cleanup),
            StmtKind::Try(attempt) => self.try_block(attempt),
            StmtKind::Note => self.out.note(),
        }
    }

    /// Gives the next line a statement's place in the source and its reasons.
    fn introduce(&mut self, stmt: &Stmt) {
        if !stmt.span.is_nowhere() {
            self.out.span = stmt.span;
        }
        let sentence = self.unit.sentence(&stmt.reasons);
        self.out.explain(&sentence);
        if stmt.reasons.iter().any(Reason::bears_repeating) {
            self.out.voice = Voice::Insistent;
        } else if matches!(&stmt.reasons[..], [only] if only.is_said_once()) {
            self.out.voice = self.once(&sentence);
        }
    }

    /// The whole branch of a test that the compiler added, if it only leaves. Such a test takes one line.
    fn added_exit(&mut self, test: &Stmt, then: &[Stmt]) -> Option<String> {
        let [only] = then else { return None };
        match &only.kind {
            _ if only.span != test.span || !only.reasons.is_empty() => None,
            StmtKind::Break => Some("break".to_owned()),
            StmtKind::Return(Some(value @ Expr { kind: ExprKind::Int(_) | ExprKind::Read(_), .. }))
                if !Self::may_throw(value) =>
            {
                Some(format!("return {}", self.full_expression(value, Self::converted).text))
            }
            _ => None,
        }
    }

    /// An expression that is evaluated first in its statement, so that its guard can have a line before it.
    fn leading_expression(&mut self, expr: &Expr, print: impl FnOnce(&mut Self, &Expr) -> Code) -> Code {
        let guard = self.guard(expr);
        self.guard_line(guard);
        self.full_expression(expr, print)
    }

    /// An expression that carries its guard with it.
    fn inner_expression(&mut self, expr: &Expr, print: impl FnOnce(&mut Self, &Expr) -> Code) -> String {
        let guard = self.guard(expr).map(|guard| format!("{guard},{BREAK}")).unwrap_or_default();
        guard + &self.full_expression(expr, print).text
    }

    fn declare(&mut self, local: LocalId, value: Option<&Expr>) {
        if !self.survey.is_hoisted.contains(local) {
            let declaration = self.initialized_declaration(local, value);
            return self.out.line(&format!("{declaration};"));
        }
        let Some(value) = value else { return self.out.note() };
        let (name, ty) = (self.locals[local].clone(), self.body.locals[local].ty);
        let initializer = self.initializer_text(value);
        self.out.line(&match (&self.unit.types[ty], &value.kind) {
            (Type::Array { .. }, _) => {
                let holder = format!("struct {{ {}; }}", self.unit.declaration(ty, "array"));
                format!("__builtin_memcpy({name}, &({holder}){{{initializer}}}, sizeof {name});")
            }
            (_, ExprKind::Aggregate(_)) => format!("{name} = ({}){initializer};", self.unit.type_name(ty)),
            _ => format!("{name} = {initializer};"),
        });
    }

    fn initialized_declaration(&mut self, local: LocalId, value: Option<&Expr>) -> String {
        let declaration = self.local_declaration(local);
        let Some(value) = value else { return declaration };
        let space = if declaration.len() > LONGEST_UNBROKEN_DECLARATION { BREAK } else { ' ' };
        format!("{declaration} ={space}{}", self.initializer_text(value))
    }

    fn initializer_text(&mut self, value: &Expr) -> String {
        self.leading_expression(value, |printer, value| printer.initializer(value, Form::Complete)).item()
    }

    fn expression_statement(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Comma(first, second) => {
                self.expression_statement(first);
                self.expression_statement(second);
            }
            ExprKind::Assign(place, value) if self.must_save_value(place, value) => {
                let saved = self.leading_expression(expr, |printer, _| printer.converted(value)).item();
                let name = self.fresh_name("value");
                self.out.line(&format!("{} = {saved};", self.unit.declaration(place.ty, &name)));
                self.out.explain("the right side of an assignment is evaluated first");
                let place = self.written_place(place).text;
                self.out.line(&format!("{place} = {name};"));
            }
            _ => {
                let text = self.leading_expression(expr, Self::discarded).text;
                self.out.line(&format!("{text};"));
            }
        }
    }

    fn nested_block(&mut self, block: &[Stmt]) {
        if let [first, second @ Stmt { kind: StmtKind::Loop(repeat), .. }] = block
            && repeat.test_first
            && self.fits_for_header(first)
        {
            self.introduce(first);
            return self.scoped(|printer| {
                let start = match &first.kind {
                    StmtKind::Declare(local, value) => printer.initialized_declaration(*local, value.as_ref()),
                    StmtKind::Expr(expr) => printer.leading_expression(expr, Self::discarded).text,
                    _ => String::new(),
                };
                printer.introduce(second);
                printer.with_jumps(second, |printer| printer.repeat(repeat, Some(start)));
            });
        }
        self.out.open("{");
        self.block(block);
        self.out.close("}");
    }

    /// The start of a `for` may not throw, since the guard of the loop comes before it.
    fn fits_for_header(&self, stmt: &Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Declare(local, _) if self.survey.is_hoisted.contains(*local) => false,
            StmtKind::Declare(_, Some(expr)) | StmtKind::Expr(expr) => self.is_settled || !Self::may_throw(expr),
            _ => false,
        }
    }

    fn if_chain<'b>(&mut self, condition: &Expr, mut then: &'b Block, mut otherwise: &'b Block) {
        let condition = self.leading_expression(condition, Self::condition).text;
        self.out.open(&format!("if ({condition}) {{"));
        let mut exits = Vec::new();
        loop {
            let after_condition = self.on_throw;
            self.block(then);
            exits.extend(falls_through(then).then_some(self.on_throw));
            self.on_throw = after_condition;
            let [next @ Stmt { kind: StmtKind::If { condition, then: next_then, otherwise: rest }, .. }] =
                otherwise.as_slice()
            else {
                break;
            };
            self.introduce(next);
            let condition = self.inner_expression(condition, Self::condition);
            self.out.outdented(&format!("}} else if ({condition}) {{"));
            (then, otherwise) = (next_then, rest);
        }
        if !otherwise.is_empty() {
            self.out.outdented("} else {");
            self.block(otherwise);
        }
        exits.extend(falls_through(otherwise).then_some(self.on_throw));
        self.on_throw = exits.iter().copied().reduce(|one, other| one.filter(|_| one == other)).flatten();
        self.out.close("}");
    }

    fn repeat(&mut self, repeat: &Loop, start: Option<String>) {
        let step: Option<Vec<&Expr>> = repeat.step.iter().map(as_expression).collect();
        let step = step.filter(|step| repeat.test_first || step.is_empty());
        let label = (step.is_none() && has_continue(&repeat.body)).then(|| self.label_names.claim("next"));
        let outer_label = std::mem::replace(&mut self.continue_label, label);
        let head = match repeat.test_first {
            true => self.loop_head(repeat.condition.as_ref(), start, step.as_deref().unwrap_or_default()),
            false => "do".to_owned(),
        };
        self.out.open(&format!("{head} {{"));
        self.join_paths();
        self.scoped(|printer| {
            let span = printer.out.span;
            printer.statements(&repeat.body);
            if let Some(label) = std::mem::replace(&mut printer.continue_label, outer_label) {
                printer.label(&format!("{label}:;"));
            }
            if step.is_none() {
                printer.statements(&repeat.step);
            }
            printer.out.span = span;
        });
        if repeat.test_first {
            self.out.close("}");
        } else {
            let condition = self.loop_condition(repeat.condition.as_ref());
            self.out.close(&format!("}} while ({});", condition.as_deref().unwrap_or("true")));
        }
    }

    fn loop_head(&mut self, condition: Option<&Expr>, start: Option<String>, step: &[&Expr]) -> String {
        let condition = self.loop_condition(condition);
        self.join_paths();
        let step: Vec<_> = step.iter().map(|expr| self.inner_expression(expr, Self::discarded)).collect();
        match (start, condition, step.join(", ")) {
            (None, Some(condition), step) if step.is_empty() => format!("while ({condition})"),
            (start, condition, step) => {
                let spaced = |part: String| if part.is_empty() { part } else { format!("{BREAK}{part}") };
                let condition = spaced(condition.unwrap_or_default());
                format!("for ({};{condition};{})", start.unwrap_or_default(), spaced(step))
            }
        }
    }

    fn loop_condition(&mut self, condition: Option<&Expr>) -> Option<String> {
        self.join_paths();
        condition.map(|condition| self.inner_expression(condition, Self::condition))
    }

    fn switch(&mut self, value: &Expr, body: &Block) {
        let text = self.leading_expression(value, Self::promoted).text;
        let ty = self.without_promotion(value).ty;
        let outer = std::mem::replace(&mut self.switch_type, ty);
        self.out.open(&format!("switch ({text}) {{"));
        self.block(body);
        self.out.close("}");
        self.switch_type = outer;
    }

    fn case(&mut self, low: i128, high: i128, colon: &str) {
        let kind = match self.unit.types[self.switch_type] {
            Type::Int(kind) if self.switch_type == TypeId::CHAR || kind.size() >= 4 => kind,
            _ => IntKind::Int,
        };
        let value = |value| literal::converted_integer(value, kind).text;
        let range = if low == high { value(low) } else { format!("{} ... {}", value(low), value(high)) };
        self.label(&format!("case {range}{colon}"));
    }

    fn label(&mut self, text: &str) {
        self.join_paths();
        self.out.outdented(text);
    }
}

fn as_expression(stmt: &Stmt) -> Option<&Expr> {
    if let StmtKind::Expr(expr) = &stmt.kind { Some(expr) } else { None }
}

fn falls_through(block: &[Stmt]) -> bool {
    let last = block.last().map(|stmt| &stmt.kind);
    !matches!(last, Some(StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_)))
}

fn has_continue(body: &Block) -> bool {
    struct Finder(bool);
    impl Visitor for Finder {
        fn stmt(&mut self, stmt: &Stmt) {
            match stmt.kind {
                StmtKind::Continue => self.0 = true,
                StmtKind::Loop(_) => {}
                _ => stmt.walk(self),
            }
        }
    }
    let mut finder = Finder(false);
    finder.block(body);
    finder.0
}
