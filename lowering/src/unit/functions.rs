//! Declaring functions. One C++ constructor or destructor becomes up to three of them [ABI 5.1.4.3].

use glassc_frontend::linkage;
use glassc_frontend::program::{self as cpp, FunctionProperties, Instantiation};
use glassc_frontend::visibility;
use smallvec::SmallVec;

use super::{CoroutinePart, Item, Runtime, Unit, put};
use crate::ir::{Function, FunctionId, Inlining, Linkage, Origin, Reason, Span, Symbol, TypeId};
use crate::mangle::{self, Mangled, Variant};
use crate::vtable::{Entry, Slot, SlotTarget, Thunk};

/// What a lowered function stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Routine {
    Declared(cpp::FunctionId, Variant),
    Thunk(Thunk),
    Coroutine(cpp::FunctionId, CoroutinePart),
    /// What `resume` calls for every coroutine.
    ResumeCoroutine,
    Runtime(Runtime),
    Complex(super::ComplexRoutine),
    /// Initialises the unit's globals of one `init_priority`, or those without.
    GlobalInitializer(Option<u16>),
    /// Initialises the calling thread's copies of the unit's `thread_local` globals.
    ThreadInitializer,
    /// The `ThreadInitializer` of the unit that defines this variable, if it has one.
    ForeignThreadInitializer(cpp::VariableId),
    /// Destroys a static array.
    ArrayDestroyer(cpp::VariableId),
    /// Tells the trace about the unit.
    TraceSetup,
}

const RETURN_TWICE: &[&str] = &["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext"];

impl Unit<'_> {
    pub fn function(&mut self, function: cpp::FunctionId, variant: Variant) -> FunctionId {
        let variant =
            if variant == Variant::Base && self.variants_coincide(function) { Variant::Complete } else { variant };
        self.routine(Routine::Declared(function, variant))
    }

    pub fn routine(&mut self, routine: Routine) -> FunctionId {
        if let Some(&id) = self.functions.get(&routine) {
            return id;
        }
        let function = self.describe(routine);
        let id = match self.symbols.get(&function.symbol.mangled) {
            Some(&Item::Function(id)) => id,
            _ => self.module.functions.next_key(),
        };
        self.functions.insert(routine, id);
        if self.introduce(Item::Function(id), &function.symbol) {
            put(&mut self.module.functions, id, function);
            put(&mut self.routines, id, routine);
            if let Routine::Declared(declared, _) = routine {
                self.module.links.functions[id] = Some(declared);
            }
        }
        id
    }

    fn describe(&mut self, routine: Routine) -> Function {
        let program = self.program;
        match routine {
            Routine::Declared(function, variant) => self.describe_declared(function, variant),
            Routine::Thunk(thunk) => self.describe_thunk(thunk),
            Routine::Coroutine(function, part) => self.describe_coroutine_part(function, part),
            Routine::ResumeCoroutine => {
                let symbol = self.symbol("__glassc_resume".to_owned(), Linkage::Inline, Span::default());
                let ty = self.plain_function_type(&[TypeId::VOID_POINTER], TypeId::VOID);
                Function { inlining: Inlining::Never, ..Function::new(Symbol { origin: Origin::User, ..symbol }, ty) }
            }
            Routine::Runtime(runtime) => self.describe_runtime(runtime),
            Routine::Complex(routine) => self.describe_complex(routine),
            Routine::GlobalInitializer(priority) => {
                let suffix = priority.map_or(String::new(), |priority| format!("_{priority}"));
                self.describe_helper(format!("__initialize_globals{suffix}"), &[], Some(Reason::InitializeGlobals))
            }
            Routine::TraceSetup => self.describe_helper("__set_up_trace".to_owned(), &[], None),
            Routine::ThreadInitializer => {
                self.describe_helper("__initialize_thread_locals".to_owned(), &[], Some(Reason::ThreadLocalAccess))
            }
            Routine::ForeignThreadInitializer(variable) => {
                let symbol = self.symbol(
                    Mangled::ThreadInitializer(variable).symbol(program),
                    Linkage::WeakImport,
                    Span::default(),
                );
                Function::new(symbol, self.plain_function_type(&[], TypeId::VOID))
            }
            Routine::ArrayDestroyer(variable) => {
                let name = format!("__destroy_{}", mangle::variable(program, variable));
                let mut function = self.describe_helper(name, &[TypeId::VOID_POINTER], Some(Reason::DestroyAtExit));
                function.symbol.span = program[variable].span;
                function.symbol.origin = self.origin(program[variable].span);
                function
            }
        }
    }

    fn describe_coroutine_part(&mut self, function: cpp::FunctionId, part: CoroutinePart) -> Function {
        let name = format!("{}.{}", mangle::function(self.program, function, Variant::Complete), part.word());
        let (symbol, frame) =
            (self.symbol(name, Linkage::Internal, self.program[function].span), self.frame_type(function));
        let frame = self.module.types.pointer_to(frame);
        let (parameter, result, inlining) = match part {
            CoroutinePart::Run => (frame, TypeId::VOID_POINTER, Inlining::Hinted),
            CoroutinePart::Destroy => (TypeId::VOID_POINTER, TypeId::VOID, Inlining::Always),
            CoroutinePart::Free => (frame, TypeId::VOID, Inlining::Always),
        };
        let inlining = if self.options.never_inlines { Inlining::Never } else { inlining };
        Function { inlining, ..Function::new(symbol, self.plain_function_type(&[parameter], result)) }
    }

    fn describe_helper(&mut self, name: String, parameters: &[TypeId], reason: Option<Reason>) -> Function {
        let mut symbol = self.symbol(name, Linkage::Internal, Span::default());
        symbol.origin = Origin::User;
        let ty = self.plain_function_type(parameters, TypeId::VOID);
        Function { reasons: Vec::from_iter(reason), ..Function::new(symbol, ty) }
    }

    fn describe_declared(&mut self, id: cpp::FunctionId, variant: Variant) -> Function {
        let program = self.program;
        let declared = &program[id];
        let symbol = self.symbol(mangle::function(program, id, variant), self.function_linkage(id), declared.span);
        let (marks, is_kept) = (program.marks(cpp::Addressed::Function(id)), declared.is(FunctionProperties::KEEP));
        let visibility = visibility::of_function(program, self.options.visibility, id);
        let mut symbol = self.marked(Symbol { visibility, is_kept, ..symbol }, marks);
        if symbol.linkage == Linkage::Internal && declared.is(FunctionProperties::GNU_INLINE) {
            // Its body may call the function that it stands in for, as those in glibc's headers do.
            symbol.mangled += ".inline";
        }
        if variant == Variant::Complete && self.variants_coincide(id) {
            symbol.add_twin(mangle::function(program, id, Variant::Base));
        }
        let is_one_of = |names: &[&str]| symbol.linkage == Linkage::Import && names.contains(&symbol.mangled.as_str());
        let reasons = [
            (variant == Variant::Deleting, Reason::DeletingDestructor),
            (declared.is(FunctionProperties::DEFAULTED), Reason::Synthesized),
        ];
        Function {
            nothrow: program.signature(id).is_noexcept,
            noreturn: declared.is(FunctionProperties::NO_RETURN),
            is_rarely_called: declared.is(FunctionProperties::COLD),
            returns_twice: declared.is(FunctionProperties::RETURNS_TWICE) || is_one_of(RETURN_TWICE),
            align: marks.align.unwrap_or(1),
            inlining: inlining(declared, self.options.never_inlines),
            reasons: reasons.into_iter().filter_map(|(applies, reason)| applies.then_some(reason)).collect(),
            ..Function::new(symbol, self.declared_type(id, variant))
        }
    }

    fn describe_thunk(&mut self, thunk: Thunk) -> Function {
        let program = self.program;
        let signature = program.signature(thunk.function);
        let linkage = match self.function_linkage(thunk.function) {
            Linkage::Import | Linkage::WeakImport | Linkage::AvailableExternally if signature.is_variadic => {
                Linkage::Import
            }
            // Whoever defines the function may not have foreseen this thunk.
            Linkage::Import | Linkage::WeakImport | Linkage::AvailableExternally => Linkage::Inline,
            linkage => linkage,
        };
        let symbol = self.symbol(Mangled::Thunk(thunk).symbol(program), linkage, program[thunk.function].span);
        let visibility = visibility::of_function(program, self.options.visibility, thunk.function);
        let symbol = Symbol { visibility, ..symbol };
        let ty = match self.thunk_base(thunk) {
            Some(base) => {
                let this = self.pointer_to(program[base].ty.with(signature.qualifiers));
                self.function_type(signature, &[this])
            }
            None => self.declared_type(thunk.function, thunk.variant),
        };
        Function { nothrow: signature.is_noexcept, reasons: vec![Reason::Thunk], ..Function::new(symbol, ty) }
    }

    /// For readers, the base whose vtable holds a thunk.
    pub fn thunk_base(&self, thunk: Thunk) -> Option<cpp::ClassId> {
        let group = self.vtables.group(self.program[thunk.function].class().filter(|_| self.options.readable_names)?);
        let is_thunk = |entry: &Entry| match entry {
            Entry::Function(Slot { target: SlotTarget::Thunk(held), .. }) => *held == thunk,
            _ => false,
        };
        let index = group.entries.iter().position(is_thunk)?;
        group.tables.iter().rfind(|table| table.start as usize <= index).map(|table| table.class)
    }

    pub fn declared_type(&mut self, function: cpp::FunctionId, variant: Variant) -> TypeId {
        let program = self.program;
        let signature = program.signature(function);
        let mut hidden = SmallVec::<[TypeId; 2]>::new();
        if let Some(class) = program[function].this_class() {
            hidden.push(self.pointer_to(program[class].ty.with(signature.qualifiers)));
            if self.takes_vtt(class, variant) {
                hidden.push(self.vtt_pointer_type());
            }
        }
        self.function_type(signature, &hidden)
    }

    pub fn takes_vtt(&self, class: cpp::ClassId, variant: Variant) -> bool {
        variant == Variant::Base && self.program.has_virtual_bases(class)
    }

    /// Without virtual bases, the complete and the base variant are one function with two symbols.
    fn variants_coincide(&self, function: cpp::FunctionId) -> bool {
        let declared = &self.program[function];
        declared.is_constructor_or_destructor()
            && declared.class().is_some_and(|class| !self.program.has_virtual_bases(class))
            && self.function_linkage(function).is_emitted()
    }

    pub(super) fn function_linkage(&self, function: cpp::FunctionId) -> Linkage {
        let declared = &self.program[function];
        let is_weak = declared.is(FunctionProperties::WEAK);
        if declared.body.is_none() && !declared.is(FunctionProperties::TRIVIAL) {
            return if is_weak { Linkage::WeakImport } else { Linkage::Import };
        }
        match linkage::of_function(self.program, function) {
            linkage::Linkage::Internal => Linkage::Internal,
            linkage::Linkage::External if is_weak => Linkage::Weak,
            linkage::Linkage::External => Linkage::Export,
            linkage::Linkage::Vague => Linkage::Inline,
            linkage::Linkage::Elsewhere if declared.is(FunctionProperties::ALWAYS_INLINE) => {
                if declared.is(FunctionProperties::GNU_INLINE) { Linkage::Internal } else { Linkage::Inline }
            }
            linkage::Linkage::Elsewhere if self.options.bodies_for_inlining => Linkage::AvailableExternally,
            linkage::Linkage::Elsewhere => Linkage::Import,
        }
    }
}

fn inlining(function: &cpp::Function, only_if_forced: bool) -> Inlining {
    if function.is(FunctionProperties::NO_INLINE) || (only_if_forced && !function.is(FunctionProperties::ALWAYS_INLINE))
    {
        Inlining::Never
    } else if function.is(FunctionProperties::ALWAYS_INLINE) {
        Inlining::Always
    } else if function.is(FunctionProperties::INLINE) || function.instantiation != Instantiation::None {
        Inlining::Hinted
    } else {
        Inlining::Unspecified
    }
}
