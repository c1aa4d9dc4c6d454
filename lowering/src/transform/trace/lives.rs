//! The events of an object's life: its storage, its construction, the copies of it, and its end.

use glassc_frontend::program::{self as cpp, ClassId, FunctionProperties, SpecialMember};

use super::text;
use crate::check::{self, null};
use crate::describe::kinds::{DETAIL, OTHER, OTHER_VALUE, SUBJECT, SUBJECT_VALUE, TEMPORARY};
use crate::ir::{Expr, Place, PlaceKind, Reason, TypeId};
use crate::transform::builder::{Builder, Lifetime, Object};
use crate::transform::shorthand::{boolean, long, size};
use crate::unit::Runtime;

/// The way in which an object gets its value.
#[derive(Clone, Copy)]
pub(in crate::transform) enum Birth<'a> {
    /// With the values of its arguments.
    Constructor(&'a cpp::Construct, &'a [Expr]),
    Aggregate,
    /// From a small result, which arrives in registers.
    Registers,
    /// It keeps whatever bytes were there.
    Untouched,
    /// Its value is in the executable.
    Constant,
}

/// An event, to be told `before` the object is built or, if nothing can happen meanwhile, `after` and with its value.
#[derive(Default)]
struct Wording {
    kind: &'static str,
    before: String,
    after: String,
    source: Option<Expr>,
    why_copied: &'static str,
}

/// What the source calls an object.
struct Label {
    /// A base or member, which the run-time support names after what it is part of.
    is_part: bool,
    text: String,
    index: Option<Expr>,
}

impl Builder<'_, '_> {
    /// Wraps `build`, which gives the object its value.
    pub fn trace_construction(&mut self, object: &Object, class: ClassId, birth: Birth, build: impl FnOnce(&mut Self)) {
        let build = |builder: &mut Self| {
            build(builder);
            builder.trace_contents(object, class, birth);
        };
        if self.is_traced(class) { self.narrate_construction(object, class, birth, build) } else { build(self) }
    }

    /// What a new object has taken over or captured.
    fn trace_contents(&mut self, object: &Object, class: ClassId, birth: Birth) {
        match birth {
            Birth::Constructor(construct, [source]) if self.is_tracing() => {
                let target = self.address(object.place.clone());
                self.trace_callable(class, &target, construct.arguments[0].ty);
                self.trace_transfer(construct.constructor, target, source.clone());
            }
            Birth::Aggregate if self.is_capturing(self.program[class].ty) => {
                let (label, address) = (self.label_of(&object.place), self.address(object.place.clone()));
                let name = if label.text == TEMPORARY { "" } else { &label.text };
                let arguments = vec![address, self.described(class), text(name)];
                self.run_runtime(Runtime::TraceCapture, arguments);
            }
            _ => {}
        }
    }

    /// Whether it is the type of a lambda whose captures are told.
    pub fn is_capturing(&self, ty: cpp::Type) -> bool {
        let class = self.program.types.class(ty).filter(|_| self.is_tracing()).map(|class| &self.program[class]);
        class.is_some_and(|class| class.closure.is_some() && class.span.is_users() && !class.fields.is_empty())
    }

    fn narrate_construction(&mut self, object: &Object, class: ClassId, birth: Birth, build: impl FnOnce(&mut Self)) {
        let (wording, label) = (self.word_birth(class, birth), self.label_of(&object.place));
        let arguments = vec![
            text(wording.kind),
            text(&wording.before),
            self.address(object.place.clone()),
            self.described(class),
            boolean(label.is_part),
            text(&label.text),
            label.index.unwrap_or(long(-1)),
            wording.source.unwrap_or(null()),
            text(wording.why_copied),
        ];
        self.report(Runtime::TraceConstruct, arguments);
        let mark = self.top;
        let abandon = self.runtime_action(Runtime::TraceConstructed, vec![boolean(false), text("")]);
        self.push_cleanup(abandon, Lifetime::Unwinding, None);
        build(self);
        self.retire(mark);
        self.run_runtime(Runtime::TraceConstructed, vec![boolean(true), text(&wording.after)]);
    }

    /// The life of an object begins without any code. That of an array's elements is worth telling if it has an end.
    pub fn trace_quiet_birth(&mut self, place: Place, ty: cpp::Type, birth: Birth) {
        if let Some(class) = self.traced_class(ty) {
            self.trace_construction(&Object::complete(place), class, birth, |_| {});
        } else if let Some(element) = self.program.types.element(ty).filter(|_| self.is_tracing()) {
            let (first, count) = (self.decay(place), self.array_length(ty));
            self.trace_quiet_births(&first, count, element, birth);
        }
    }

    pub fn trace_quiet_births(&mut self, first: &Expr, count: Expr, element: cpp::Type, birth: Birth) {
        if self.traced_class(self.program.types.innermost_element(element)).is_some()
            && self.program.destructor_of(element).is_some()
        {
            let index = self.declare_as("index", size(0));
            self.for_each_element(first, index, count, |builder, place| {
                builder.trace_quiet_birth(place, element, birth)
            });
        }
    }

    fn word_birth(&mut self, class: ClassId, birth: Birth) -> Wording {
        let plain = Wording { kind: "construct", ..Wording::default() };
        let (subject, valued) = (format!("{DETAIL}{SUBJECT}"), format!("{DETAIL}{SUBJECT}{SUBJECT_VALUE}"));
        match birth {
            Birth::Constructor(construct, arguments) => self.word_constructor(class, construct, arguments),
            Birth::Aggregate if self.has_traced_parts(class) => {
                Wording { before: format!("initialise {subject} member by member"), ..plain }
            }
            Birth::Aggregate => Wording { after: format!("initialise {valued} member by member"), ..plain },
            Birth::Registers => Wording { after: format!("initialise {valued} from a result in registers"), ..plain },
            Birth::Untouched => Wording { before: format!("create {subject}, which needs no constructor"), ..plain },
            Birth::Constant => Wording { after: format!("create {valued} from constants in the executable"), ..plain },
        }
    }

    fn has_traced_parts(&self, class: ClassId) -> bool {
        let (program, class) = (self.program, &self.program[class]);
        let is_traced =
            |&field: &cpp::FieldId| self.traced_class(program.types.innermost_element(program[field].ty)).is_some();
        !class.bases.is_empty() || class.fields.iter().any(is_traced)
    }

    fn word_constructor(&mut self, class: ClassId, construct: &cpp::Construct, arguments: &[Expr]) -> Wording {
        let (constructor, how) = (&self.program[construct.constructor], self.how(construct.constructor));
        let kind = match constructor.special {
            Some(SpecialMember::CopyConstructor) => "copy",
            Some(SpecialMember::MoveConstructor) => "move",
            _ => {
                self.announce_arguments(construct, arguments);
                let how = if how.is_empty() {
                    &format!(" with {}", self.program.function_text(construct.constructor))
                } else {
                    how
                };
                return Wording {
                    kind: "construct",
                    before: format!("construct {DETAIL}{SUBJECT}{how}"),
                    ..Wording::default()
                };
            }
        };
        let could_move = kind == "copy" && !constructor.is(FunctionProperties::TRIVIAL);
        let (why_copied, why_not_moved) = if could_move { self.why_copied(class) } else { ("", "") };
        let is_rvalue = construct.arguments.first().is_some_and(is_rvalue) && self.span.is_users();
        let why = [self.frame.why_not_elided.take(), (could_move && is_rvalue).then(|| why_not_moved.to_owned())];
        let why: Vec<_> = why.into_iter().flatten().collect();
        let why = if why.is_empty() { String::new() } else { format!(": {}", why.join("; ")) };
        let before = format!("{kind} {OTHER}{OTHER_VALUE} into {DETAIL}{SUBJECT}{how}{why}");
        Wording { kind, before, after: String::new(), source: arguments.first().cloned(), why_copied }
    }

    /// Why a growing vector copies an object of this class [vector.modifiers], and why an rvalue of it is copied.
    fn why_copied(&self, class: ClassId) -> (&'static str, &'static str) {
        let program = self.program;
        let is_move = |&&method: &&cpp::FunctionId| {
            program[method].special == Some(SpecialMember::MoveConstructor)
                && !program[method].is(FunctionProperties::DELETED)
        };
        let is_const = "the source is const, and so cannot be moved from";
        match program[class].methods.iter().find(is_move) {
            None => ("it has no move constructor", "it has no move constructor"),
            Some(&mover) if !program.signature(mover).is_noexcept => ("its move constructor is not noexcept", is_const),
            Some(_) => ("moving the rest of its element could throw", is_const),
        }
    }

    fn announce_arguments(&mut self, construct: &cpp::Construct, values: &[Expr]) {
        for (argument, value) in construct.arguments.iter().zip(values) {
            if let Some(shown) = self.value_to_show(argument, value) {
                self.run_runtime(Runtime::TraceArgument, shown);
            }
        }
    }

    /// How a special member works, if the user did not write it.
    fn how(&self, function: cpp::FunctionId) -> &'static str {
        let function = &self.program[function];
        match function.special {
            _ if !function.is(FunctionProperties::DEFAULTED) => "",
            Some(SpecialMember::DefaultConstructor) if function.is(FunctionProperties::TRIVIAL) => ", with no code",
            Some(SpecialMember::DefaultConstructor) => " with the constructor that the compiler wrote",
            _ if function.is(FunctionProperties::TRIVIAL) => ", bit by bit",
            _ => ", member by member",
        }
    }

    fn label_of(&mut self, place: &Place) -> Label {
        let whole = |text: String| Label { is_part: false, text, index: None };
        match &place.kind {
            PlaceKind::Local(local) if self.body.locals[*local].synthetic || !self.span.is_users() => {
                whole(TEMPORARY.to_owned())
            }
            PlaceKind::Local(local) => whole(self.body.locals[*local].name.clone()),
            PlaceKind::Global(global) => {
                let variable = self.unit.module.links.globals[*global];
                whole(
                    variable.map_or(String::new(), |variable| {
                        self.program.names.text(self.program[variable].name).to_owned()
                    }),
                )
            }
            PlaceKind::Index(array, index) => {
                Label { index: Some(self.cast((**index).clone(), TypeId::LONG)), ..self.label_of(array) }
            }
            PlaceKind::Field(record, _) => {
                let class = self.types().as_record(record.ty).and_then(|record| self.unit.module.links.records[record]);
                let is_part = class.is_some_and(|class| self.is_traced(class));
                Label { is_part, text: String::new(), index: None }
            }
            PlaceKind::Deref(_) => whole(String::new()),
        }
    }

    /// A call is about to build its result in `object`.
    pub fn trace_result_in_place(&mut self, object: &Object, ty: cpp::Type, call: &cpp::Call) {
        let Some(class) = self.traced_class(ty) else { return };
        let (label, address) = (self.label_of(&object.place), self.address(object.place.clone()));
        if !label.text.is_empty() {
            let index = label.index.unwrap_or(long(-1));
            let arguments = vec![address.clone(), self.described(class), text(&label.text), index, boolean(false)];
            self.run_runtime(Runtime::TraceReserve, arguments);
        } else if self.frame.result.as_ref().is_none_or(|(result, _)| *result != object.place) {
            return;
        }
        let callee = match call.callee {
            cpp::Callee::Function(function) | cpp::Callee::Method { function, .. } => {
                self.program.function_text(function)
            }
            cpp::Callee::Pointer(_) | cpp::Callee::MethodPointer { .. } => "the callee".to_owned(),
        };
        self.event("elide", &format!("no temporary: {callee} builds its result in {SUBJECT}"), (address, class), None);
    }

    /// A `return` is about to build the result, perhaps as a copy.
    pub fn trace_result(&mut self, ty: cpp::Type, reason: &Reason) {
        let is_copy = matches!(reason, Reason::NoNamedResult(..) | Reason::ResultIsCopy);
        self.frame.why_not_elided = self
            .traced_class(ty)
            .filter(|_| is_copy)
            .map(|_| reason.sentence(self.types()).replace("no NRVO: ", "NRVO cannot elide it, since "));
    }

    pub fn trace_named_result(&mut self, result: &Place, variable: &cpp::Variable) {
        if let Some(class) = self.traced_class(variable.ty).filter(|_| !variable.is(cpp::VariableProperties::UNWRITTEN))
        {
            let (name, address) = (self.program.names.text(variable.name), self.address(result.clone()));
            self.event("elide", &format!("no copy: by NRVO, '{name}' is {SUBJECT} itself"), (address, class), None);
        }
    }

    /// A copy or move assignment of `arguments[1]` to `arguments[0]`.
    pub fn trace_assignment(&mut self, function: cpp::FunctionId, arguments: &mut [Expr]) {
        let declared = &self.program[function];
        let kind = match declared.special {
            Some(SpecialMember::CopyAssignment) => "copy",
            Some(SpecialMember::MoveAssignment) => "move",
            _ => return,
        };
        let Some(class) = declared.class().filter(|&class| self.is_traced(class)) else { return };
        if self.is_pointer(arguments[1].ty) {
            self.keep_all(arguments);
            let pattern = format!("{kind}-assign {OTHER}{OTHER_VALUE} to {SUBJECT}{}", self.how(function));
            self.event(kind, &pattern, (arguments[0].clone(), class), Some((arguments[1].clone(), class)));
        }
    }

    /// Tells the destructor's own event why it is called.
    pub fn trace_cause(&mut self, object: &Object, ty: cpp::Type, reason: Option<&Reason>) {
        let why = match reason {
            Some(Reason::DestroyLocal(_)) => "it goes out of scope",
            Some(Reason::DestroyTemporary | Reason::DestroyArgument) => "its full expression ends",
            Some(Reason::ExtendedTemporary) => "the reference to it goes out of scope",
            _ => return,
        };
        if self.traced_class(ty).is_some() {
            let address = self.address(object.place.clone());
            self.run_runtime(Runtime::TraceCause, vec![address, text(why)]);
        }
    }

    /// At the start of a destructor.
    pub fn trace_destruction(&mut self, class: ClassId) {
        if self.is_traced(class) {
            let arguments =
                vec![self.this(), self.described(class), boolean(check::has_frame(self.unit, self.function))];
            self.run_runtime(Runtime::TraceDestroy, arguments);
            let end = self.runtime_action(Runtime::TraceDestroyed, Vec::new());
            self.push_cleanup(end, Lifetime::Scope, None);
        }
    }

    /// Storage for one object has been allocated.
    pub fn trace_new(&mut self, pointer: Expr, ty: cpp::Type) {
        let Some(class) = self.traced_class(ty) else { return };
        let arguments = vec![pointer.clone(), self.described(class), text(""), long(-1), boolean(true)];
        self.run_runtime(Runtime::TraceReserve, arguments);
        let bytes = self.program.size_of(ty);
        let pattern = format!("new allocates {bytes} byte{} for {SUBJECT}", if bytes == 1 { "" } else { "s" });
        self.event("new", &pattern, (pointer, class), None);
    }

    /// `kind` is "new" or "delete".
    pub fn trace_array(&mut self, kind: &str, ty: cpp::Type) {
        if let Some(class) = self.traced_class(self.program.types.innermost_element(ty)) {
            let pattern = format!("{kind}[] of an array of {}", self.program.class_text(class));
            let arguments = vec![text(kind), text(&pattern), self.described(class)];
            self.report(Runtime::TraceClassEvent, arguments);
        }
    }

    pub fn trace_delete(&mut self, pointer: &Expr, ty: cpp::Type, is_virtual: bool) {
        if let Some(class) = self.traced_class(ty).filter(|&class| self.program[class].is_complete()) {
            let arguments = vec![pointer.clone(), self.described(class), boolean(is_virtual)];
            self.report(Runtime::TraceDelete, arguments);
        }
    }
}

/// Whether it was one before it was bound to a reference to const.
fn is_rvalue(argument: &cpp::Expr) -> bool {
    use cpp::Conversion::{Qualify, ToBase};
    argument.category == cpp::Category::Xvalue
        || matches!(&argument.kind, cpp::ExprKind::Convert(Qualify | ToBase(_), inner) if is_rvalue(inner))
}
