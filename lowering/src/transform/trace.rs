//! The calls that `glassc run --trace` adds. Each event is worded here, and `runtime/support/trace.cpp` fills in
//! the names of the objects. Without the option every function in this file does nothing.
//!
//! ```text
//! Pump p;      trace_at("pump.cpp", 6);
//!              trace_construct("construct", "construct <object> with Pump::Pump()", &p, "Pump", ...);
//!              Pump__ctor(&p);
//!              trace_constructed(true);
//! ```

use glassc_frontend::program::{self as cpp, ClassId, FunctionProperties, SpecialMember};

use super::builder::{Builder, Lifetime, Object};
use super::shorthand::{boolean, int, long, size};
use crate::ir::{Expr, ExprKind, Place, PlaceKind, Reason, StringLiteral, TypeId};
use crate::mangle::Variant;
use crate::unit::Runtime;

/// In the text of an event: the object that it is about, another one, and a detail that only the run shows.
const SUBJECT: char = '\u{1}';
const OTHER: char = '\u{2}';
const DETAIL: char = '\u{3}';

/// The way in which an object gets its value.
#[derive(Clone, Copy)]
pub(super) enum Birth {
    Constructor(cpp::FunctionId),
    Aggregate,
    /// From a small result, which arrives in registers.
    Registers,
    /// It keeps whatever bytes were there.
    Untouched,
    /// Its value is in the executable.
    Constant,
}

/// What the source calls an object.
struct Label {
    /// A base or member, which the run-time support names after what it is part of.
    is_part: bool,
    text: String,
    index: Option<Expr>,
}

impl Builder<'_, '_> {
    fn is_tracing(&self) -> bool {
        self.unit.options.trace.is_some()
    }

    /// The class of an object whose life is narrated.
    pub fn traced_class(&self, ty: cpp::Type) -> Option<ClassId> {
        self.program.types.class(ty).filter(|&class| self.is_traced(class))
    }

    pub fn is_traced(&self, class: ClassId) -> bool {
        self.is_tracing() && self.program[class].span.is_users() && self.program[class].closure.is_none()
    }

    /// Wraps `build`, which gives the object its value. `source` is what a copy is made from.
    pub fn trace_construction(
        &mut self,
        object: &Object,
        class: ClassId,
        birth: Birth,
        source: Option<Expr>,
        build: impl FnOnce(&mut Self),
    ) {
        if !self.is_traced(class) {
            return build(self);
        }
        let (kind, pattern) = self.describe_birth(birth);
        let label = self.label_of(&object.place);
        let has_destructor = self.program.destructor_of(self.program[class].ty).is_some();
        let arguments = vec![
            text(kind),
            text(&pattern),
            self.address(object.place.clone()),
            self.class_name(class),
            boolean(has_destructor),
            boolean(label.is_part),
            text(&label.text),
            label.index.unwrap_or(long(-1)),
            source.filter(|_| kind != "construct").unwrap_or(null()),
        ];
        self.report(Runtime::TraceConstruct, arguments);
        let mark = self.top;
        let abandon = self.runtime_action(Runtime::TraceConstructed, vec![boolean(false)]);
        self.push_cleanup(abandon, Lifetime::Unwinding, None);
        build(self);
        self.retire(mark);
        self.run_runtime(Runtime::TraceConstructed, vec![boolean(true)]);
    }

    /// The life of an object begins without any code. That of an array's elements is worth telling if it has an end.
    pub fn trace_quiet_birth(&mut self, place: Place, ty: cpp::Type, birth: Birth) {
        if let Some(class) = self.traced_class(ty) {
            self.trace_construction(&Object::complete(place), class, birth, None, |_| {});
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

    fn describe_birth(&self, birth: Birth) -> (&'static str, String) {
        let constructor = match birth {
            Birth::Aggregate => return ("construct", format!("initialise {DETAIL}{SUBJECT} member by member")),
            Birth::Registers => {
                return ("construct", format!("initialise {DETAIL}{SUBJECT} from a result in registers"));
            }
            Birth::Untouched => return ("construct", format!("create {DETAIL}{SUBJECT}, which needs no constructor")),
            Birth::Constant => {
                return ("construct", format!("create {DETAIL}{SUBJECT} from constants in the executable"));
            }
            Birth::Constructor(constructor) => constructor,
        };
        let how = self.how(constructor);
        match self.program[constructor].special {
            Some(SpecialMember::CopyConstructor) => ("copy", format!("copy {OTHER} into {DETAIL}{SUBJECT}{how}")),
            Some(SpecialMember::MoveConstructor) => ("move", format!("move {OTHER} into {DETAIL}{SUBJECT}{how}")),
            _ if how.is_empty() => {
                ("construct", format!("construct {DETAIL}{SUBJECT} with {}", self.program.function_text(constructor)))
            }
            _ => ("construct", format!("construct {DETAIL}{SUBJECT}{how}")),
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
            PlaceKind::Local(local) if self.body.locals[*local].synthetic => whole("a temporary".to_owned()),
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
        let label = self.label_of(&object.place);

        let address = self.address(object.place.clone());
        if !label.text.is_empty() {
            let index = label.index.unwrap_or(long(-1));
            self.report(
                Runtime::TraceReserve,
                vec![address.clone(), self.class_name(class), text(&label.text), index, boolean(false)],
            );
        } else if self.frame.result.as_ref().is_none_or(|(result, _)| *result != object.place) {
            return;
        }
        let callee = match call.callee {
            cpp::Callee::Function(function) | cpp::Callee::Method { function, .. } => {
                self.program.function_text(function)
            }
            cpp::Callee::Pointer(_) | cpp::Callee::MethodPointer { .. } => "the callee".to_owned(),
        };
        self.event("elide", &format!("no copy: {callee} builds its result in {SUBJECT}"), (address, class), None);
    }

    pub fn trace_named_result(&mut self, result: &Place, variable: &cpp::Variable) {
        if let Some(class) = self.traced_class(variable.ty) {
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
            let pattern = format!("{kind}-assign {OTHER} to {SUBJECT}{}", self.how(function));
            self.event(kind, &pattern, (arguments[0].clone(), class), Some((arguments[1].clone(), class)));
        }
    }

    /// Evaluates arguments now, so that their own events come before that of their call.
    pub fn keep_all(&mut self, arguments: &mut [Expr]) {
        for argument in arguments.iter_mut().rev().filter(|_| self.unit.options.trace.is_some()) {
            *argument = self.keep("argument", argument.clone());
        }
    }

    /// Tells the destructor's own event where and why it is called.
    pub fn trace_cause(&mut self, object: &Object, ty: cpp::Type, reason: Option<&Reason>) {
        let why = match reason {
            Some(Reason::DestroyLocal(_)) => "it goes out of scope",
            Some(Reason::DestroyTemporary) => "its full expression ends",
            Some(Reason::ExtendedTemporary) => "the reference to it goes out of scope",
            _ => return,
        };
        if self.traced_class(ty).is_some() {
            let address = self.address(object.place.clone());
            self.report(Runtime::TraceCause, vec![address, text(why)]);
        }
    }

    /// At the start of a destructor.
    pub fn trace_destruction(&mut self, class: ClassId) {
        if self.is_traced(class) {
            self.report(Runtime::TraceDestroy, vec![self.this(), self.class_name(class)]);
            let end = self.runtime_action(Runtime::TraceDestroyed, Vec::new());
            self.push_cleanup(end, Lifetime::Scope, None);
        }
    }

    /// The vptr of the `part` of an object of `class` has been stored.
    pub fn trace_vptr(&mut self, class: ClassId, part: (Place, ClassId), vptr: Place) {
        if self.is_traced(class) {
            let is_own = self.is_traced(part.1);
            let (address, class) = if is_own { (self.address(part.0), part.1) } else { (self.this(), class) };
            self.report(Runtime::TraceVptr, vec![address, self.class_name(class), vptr.read()]);
        }
    }

    pub fn trace_virtual_call(&mut self, function: cpp::FunctionId, variant: Variant, arguments: &mut [Expr]) {
        let Some(class) = self.program[function].class().filter(|&class| self.is_traced(class)) else {
            return;
        };
        self.keep_all(arguments);
        let slot = self.unit.vtables.slot(function, variant);
        let pattern =
            format!("virtual call {} on {SUBJECT}: vptr[{slot}] is {DETAIL}", self.program.function_text(function));
        self.report(
            Runtime::TraceVirtual,
            vec![text(&pattern), arguments[0].clone(), self.class_name(class), long(slot.into())],
        );
    }

    /// Reports a conversion that moves a pointer, where the user wrote or implied it.
    pub fn trace_adjustment(
        &mut self,
        from: (Expr, ClassId),
        to: ClassId,
        convert: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let (pointer, class) = from;
        if !self.span.is_users() || [class, to].iter().any(|&class| !self.is_traced(class)) {
            return convert(self, pointer);
        }
        let pointer = self.keep("pointer", pointer);
        let converted = convert(self, pointer.clone());
        let converted = self.keep("converted", converted);
        let pattern = format!("adjust a pointer by {DETAIL} bytes, from {SUBJECT} to {OTHER}");
        self.event("adjust", &pattern, (pointer, class), Some((converted.clone(), to)));
        converted
    }

    pub fn trace_dynamic_cast(&mut self, pointer: &Expr, found: Expr, source: cpp::Type, target: cpp::Type) -> Expr {
        let (Some(source), Some(target)) = (self.traced_class(source), self.traced_class(target)) else { return found };
        let found = self.keep("found", found);
        let pattern = format!("dynamic_cast of {SUBJECT} to {} gives {OTHER}", self.program.class_text(target));
        self.event("dynamic-cast", &pattern, (pointer.clone(), source), Some((found.clone(), target)));
        found
    }

    /// Storage for one object has been allocated.
    pub fn trace_new(&mut self, pointer: Expr, ty: cpp::Type) {
        let Some(class) = self.traced_class(ty) else { return };
        self.report(
            Runtime::TraceReserve,
            vec![pointer.clone(), self.class_name(class), text(""), long(-1), boolean(true)],
        );
        let bytes = self.program.size_of(ty);
        let pattern = format!("new allocates {bytes} byte{} for {SUBJECT}", if bytes == 1 { "" } else { "s" });
        self.event("new", &pattern, (pointer, class), None);
    }

    /// `kind` is "new" or "delete".
    pub fn trace_array(&mut self, kind: &str, ty: cpp::Type) {
        if let Some(class) = self.traced_class(self.program.types.innermost_element(ty)) {
            let pattern = format!("{kind}[] of an array of {}", self.program.class_text(class));
            self.report(Runtime::TraceClassEvent, vec![text(kind), text(&pattern), self.class_name(class)]);
        }
    }

    pub fn trace_delete(&mut self, pointer: &Expr, ty: cpp::Type, is_virtual: bool) {
        if let Some(class) = self.traced_class(ty) {
            self.report(Runtime::TraceDelete, vec![pointer.clone(), self.class_name(class), boolean(is_virtual)]);
        }
    }

    /// With no exception, a rethrow.
    pub fn trace_throw(&mut self, exception: Option<(&Expr, cpp::Type)>) {
        let Some((address, ty)) = exception.filter(|_| self.is_tracing()) else {
            return self.trace_exception("throw", || "throw the same exception again".to_owned());
        };
        let (pattern, class) = match self.traced_class(ty) {
            Some(class) => (format!("throw {SUBJECT}"), self.class_name(class)),
            None => (format!("throw an exception of type {}", self.program.type_text(ty)), null()),
        };
        if self.span.is_users() {
            self.report(Runtime::TraceException, vec![text("throw"), text(&pattern), address.clone(), class]);
        }
    }

    pub fn trace_catch(&mut self, parameter: Option<&cpp::CatchParameter>) {
        let program = self.program;
        let caught = |parameter: &cpp::CatchParameter| program.type_text(program[parameter.variable].ty);
        self.trace_exception("catch", || format!("catch ({})", parameter.map_or("...".to_owned(), caught)));
    }

    /// Has an exception that leaves the function reported.
    pub fn trace_unwinding(&mut self, function: cpp::FunctionId) {
        if self.is_tracing() && self.span.is_users() {
            let pattern = format!("the exception leaves {}", self.program.function_text(function));
            for (hook, arguments) in [
                (Runtime::TraceException, vec![text("unwind"), text(&pattern), null(), null()]),
                (Runtime::TraceAt, self.location()),
            ] {
                let action = self.runtime_action(hook, arguments);
                self.push_cleanup(action, Lifetime::Unwinding, None);
            }
        }
    }

    fn trace_exception(&mut self, kind: &str, pattern: impl FnOnce() -> String) {
        if self.is_tracing() && self.span.is_users() {
            self.report(Runtime::TraceException, vec![text(kind), text(&pattern()), null(), null()]);
        }
    }

    fn event(&mut self, kind: &str, pattern: &str, subject: (Expr, ClassId), other: Option<(Expr, ClassId)>) {
        let other = other.map_or([null(), null()], |(address, class)| [address, self.class_name(class)]);
        let arguments = [text(kind), text(pattern), subject.0, self.class_name(subject.1)];
        self.report(Runtime::TraceEvent, arguments.into_iter().chain(other).collect());
    }

    fn report(&mut self, hook: Runtime, arguments: Vec<Expr>) {
        self.run_runtime(Runtime::TraceAt, self.location());
        self.run_runtime(hook, arguments);
    }

    /// Line 0 stands for all of the library.
    fn location(&self) -> Vec<Expr> {
        let location = self.program.sources.location(self.span).filter(|_| self.span.is_users());
        location.map_or(vec![text(""), int(0)], |location| vec![text(location.file), int(location.line)])
    }

    pub fn class_name(&self, class: ClassId) -> Expr {
        text(&self.program.class_text(class))
    }
}

pub(super) fn text(text: &str) -> Expr {
    Expr::new(ExprKind::String(StringLiteral::of(text)), TypeId::CHAR_POINTER)
}

fn null() -> Expr {
    Expr::int(0, TypeId::VOID_POINTER)
}
