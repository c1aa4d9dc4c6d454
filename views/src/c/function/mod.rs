//! Function definitions, and the names of their locals.

mod assembly;
mod call;
mod constants;
mod effects;
mod expression;
mod order;
mod place;
mod statement;
mod survey;
mod unwinding;

use cranelift_entity::SecondaryMap;
use glassc_lowering::ir::{Body, FunctionId, Item, LabelId, Linkage, LocalId, TypeId, Unwind};
use rustc_hash::FxHashSet;

use self::survey::Survey;
use self::unwinding::Pads;
use super::listing::{Voice, Writer};
use super::names::Namespace;
use super::selection::references;
use super::unit::{NOTHING, Unit};

pub fn define(unit: &Unit, id: FunctionId, out: &mut Writer) {
    let function = &unit.module.functions[id];
    let Some(body) = &unit.body(id) else { return };
    let mut printer = Printer::new(unit, id, body, out);
    let is_absent = |parameter: LocalId| unit.is_passed_as_nothing(body.locals[parameter].ty);
    let parameters = body.parameters.iter().map(|&parameter| match is_absent(parameter) {
        true => format!("{NOTHING} {}", printer.fresh_name("empty")),
        false => printer.local_declaration(parameter),
    });
    let parameters = parameters.collect();
    let head = unit.function_declaration(unit.module.signature(id), &unit.functions[id], parameters);
    let storage = if function.symbol.linkage == Linkage::Internal { "static " } else { "" };
    unit.attribute(Item::Function(id), printer.out);
    let (start, reason) = (printer.out.line_count(), unit.sentence(&function.reasons));
    printer.out.heading(&function.symbol.title, &reason);
    printer.out.line(&format!("{storage}{head}"));
    printer.out.open("{");
    printer.enter_frame();
    for local in body.parameters.iter().copied().filter(|&it| is_absent(it)).chain(printer.survey.hoisted.clone()) {
        let declaration = printer.local_declaration(local);
        printer.out.line(&format!("{declaration};"));
    }
    if !unit.options.full && unit.module.initializers.contains(&id) {
        body.block.chunks(1).filter(|stmt| !stmt[0].span.is_system()).for_each(|stmt| printer.statements(stmt));
    } else {
        printer.statements(&body.block);
    }
    out.span = function.symbol.span;
    out.close("}");
    out.explain_quietly(start, &reason);
    out.end_paragraph();
}

/// Whether an exception that passes through the function needs its attention.
pub fn has_frame(unit: &Unit, id: FunctionId) -> bool {
    unit.body(id).is_some_and(|body| Pads::new(&body, &mut Namespace::default()).need_frame())
}

/// Whether the function has cleanups or handlers.
pub fn has_pads(unit: &Unit, id: FunctionId) -> bool {
    unit.body(id).is_some_and(|body| Pads::new(&body, &mut Namespace::default()).exist())
}

struct Printer<'a> {
    unit: &'a Unit<'a>,
    body: &'a Body,
    out: &'a mut Writer,
    survey: Survey,
    pads: Pads,
    /// The explanations of patterns that this function has had.
    said: FxHashSet<String>,
    /// The locals in scope, and the functions and globals that none of them may hide.
    names: Namespace,
    /// The names to release when their blocks end.
    scope: Vec<String>,
    locals: SecondaryMap<LocalId, String>,
    label_names: Namespace,
    labels: SecondaryMap<LabelId, String>,
    /// The label that stands for `continue` in the innermost loop, if its step is too much for a `for`.
    continue_label: Option<String>,
    /// The type that the cases of the innermost `switch` are written in.
    switch_type: TypeId,
    /// Where an exception goes at this point of the text, if that is the same on every way here.
    on_throw: Option<Unwind>,
    /// Nothing in the statement being printed changes `on_throw`.
    is_settled: bool,
    /// The calls of the expression being printed unwind to different places.
    guards_each_call: bool,
    /// The expression being printed assigns to locals below its top, so the order of its operands may matter.
    has_inner_writes: bool,
}

impl<'a> Printer<'a> {
    fn new(unit: &'a Unit, id: FunctionId, body: &'a Body, out: &'a mut Writer) -> Self {
        let (mut names, mut label_names) = (Namespace::default(), Namespace::default());
        for item in references(unit.module, Item::Function(id), |_| {}) {
            names.reserve(match item {
                Item::Function(id) => &unit.functions[id],
                Item::Global(id) => &unit.globals[id],
            });
        }
        let pads = Pads::new(body, &mut label_names);
        Self {
            unit,
            body,
            out,
            survey: Survey::new(body),
            pads,
            said: FxHashSet::default(),
            names,
            scope: Vec::new(),
            locals: SecondaryMap::new(),
            labels: body.labels.iter().map(|(label, name)| (label, label_names.claim(name))).collect(),
            label_names,
            continue_label: None,
            switch_type: TypeId::INT,
            on_throw: Some(Unwind::Caller),
            is_settled: false,
            guards_each_call: false,
            has_inner_writes: false,
        }
    }

    /// The voice for a reason that a function needs only once.
    fn once(&mut self, reason: &str) -> Voice {
        if self.said.insert(reason.to_owned()) { Voice::Plain } else { Voice::Silent }
    }

    /// Names a local for the rest of the current block.
    fn local_declaration(&mut self, id: LocalId) -> String {
        let local = &self.body.locals[id];
        self.locals[id] = self.fresh_name(&local.name);
        let qualifiers = if local.volatile { "volatile " } else { "" };
        let declaration = self.unit.qualified_declaration(local.ty, qualifiers, &self.locals[id]);
        let is_over_aligned = local.align > self.unit.types.align(local.ty) && !self.body.parameters.contains(&id);
        if is_over_aligned { format!("_Alignas({}) {declaration}", local.align) } else { declaration }
    }

    fn fresh_name(&mut self, wanted: &str) -> String {
        let name = self.names.claim(wanted);
        self.scope.push(name.clone());
        name
    }

    /// Frees the names that `print` takes, once it is done.
    fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let result = print(self);
        self.scope.drain(outer..).rev().for_each(|name| self.names.release(&name));
        result
    }
}
