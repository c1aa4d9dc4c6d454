//! Constructors: virtual bases, other bases, vptrs, members, and then the body [class.base.init].
//!
//! ```text
//! Pump::Pump() : Part(3), rate(0) {}      Part__ctor(&this->Part, 3);
//!                                         Motor__base_ctor(&this->Motor, &Pump__vtt[1]);
//!                                         this->Motor.vptr = &Pump__vtable[3];
//!                                         this->rate = 0;
//! ```
//!
//! A class with virtual bases has two of each constructor. The one for a base leaves the virtual bases alone, and
//! takes its vptrs from a part of the most derived class's VTT [ABI 2.6].

use glassc_frontend::program::{self as cpp, ClassId, FunctionProperties, Subobject};

use super::builder::{Builder, Lifetime, Object, Role};
use super::shorthand::int;
use super::trace::Birth;
use crate::ir::{Expr, Reason, Span};
use crate::mangle::Variant;
use crate::unit::{Datum, Part};

impl Builder<'_, '_> {
    /// Runs a constructor on an object.
    pub fn construct(&mut self, object: &Object, construct: &cpp::Construct, span: Span) {
        let constructor = &self.program[construct.constructor];
        let class = constructor.class().expect("a constructor is a member");
        if construct.zeroes_first && !self.program.layout(class).is_empty {
            self.explained(Reason::ZeroFirst, |builder| builder.zero_initialize(object, builder.program[class].ty));
        }
        let is_traced = self.is_traced(class);
        if let Some(source) = self.bitwise_source(construct).filter(|_| !is_traced) {
            let value = self.bits_of(source);
            return self.store_bits(object.clone(), value, class);
        }
        let mut arguments = self.arguments(&construct.arguments, construct.order);
        let values = self.keep_for_trace(&mut arguments);
        self.explain_call(construct.constructor, &construct.arguments, span);
        let outer = self.span;
        self.span = if span.is_nowhere() { outer } else { span };
        self.trace_construction(object, class, Birth::Constructor(construct, &values), |builder| {
            if !constructor.is(FunctionProperties::TRIVIAL) {
                let call = builder.call_special_member(construct.constructor, object.clone(), arguments);
                builder.span = outer;
                builder.run(call);
            } else if let Some(source) = arguments.pop() {
                builder.copy_bits(object.clone(), source, class);
            }
        });
        self.span = outer;
    }

    pub fn does_nothing(&self, construct: &cpp::Construct) -> bool {
        construct.arguments.is_empty() && self.program[construct.constructor].is(FunctionProperties::TRIVIAL)
    }

    /// Calls the variant of a constructor or destructor that suits the object.
    pub fn call_special_member(&mut self, function: cpp::FunctionId, object: Object, arguments: Vec<Expr>) -> Expr {
        let (variant, vtt) = match object.role {
            Role::Complete | Role::OverlappingMember => (Variant::Complete, None),
            Role::Base { vtt } => (Variant::Base, vtt),
        };
        let function = self.unit.function(function, variant);
        let arguments = std::iter::once(self.address(object.place)).chain(vtt).chain(arguments).collect();
        self.call_function(function, arguments)
    }

    /// All that a constructor does before its body.
    pub fn construct_parts(&mut self, class: ClassId, body: &cpp::Body) {
        let is_before_vptrs =
            |initializer: &cpp::SubobjectInitializer| !matches!(initializer.target, Subobject::Field(_));
        let (bases, members) = body.initializers.split_at(body.initializers.partition_point(is_before_vptrs));
        self.construct_each(class, bases);
        if !matches!(bases, [cpp::SubobjectInitializer { target: Subobject::Delegate, .. }]) {
            self.set_vptrs(class);
        }
        self.construct_each(class, members);
    }

    fn construct_each(&mut self, class: ClassId, initializers: &[cpp::SubobjectInitializer]) {
        let header = self.span;
        for initializer in initializers {
            let this = self.this_object(class);
            let (part, reason, undoing) = match initializer.target {
                Subobject::VirtualBase(_) if self.frame.complete_class.is_none() => continue,
                Subobject::Delegate => (this, Reason::DelegateConstruction, Reason::DelegateConstruction),
                Subobject::Base(base) => {
                    (self.base_object(class, base, false), Reason::ConstructBase, Reason::DestroyBase)
                }
                Subobject::VirtualBase(base) => {
                    (self.base_object(class, base, true), Reason::ConstructVirtualBase, Reason::DestroyVirtualBase)
                }
                Subobject::Field(ref path) => {
                    let member = path.iter().fold(this, |outer, &field| self.member(outer.place, field));
                    (member, Reason::ConstructMember, Reason::DestroyMember)
                }
            };
            self.span = if initializer.is_written() { initializer.value.span } else { header };
            if initializer.is_written() {
                self.trace_line(false);
            }
            let lower = |builder: &mut Self| {
                match &initializer.target {
                    // Nobody destroys a member of a union but the program itself [class.union].
                    Subobject::Field(path) if path.iter().any(|&field| builder.is_variant_member(field)) => {
                        builder.initialize(&part, &initializer.value);
                    }
                    _ => builder.initialize_part(part, &initializer.value, Lifetime::Unwinding, undoing),
                }
            };
            let is_evident = initializer.is_written() && reason == Reason::ConstructMember;
            self.full_expression(|builder| if is_evident { lower(builder) } else { builder.explained(reason, lower) });
        }
        self.span = header;
    }

    fn is_variant_member(&self, field: cpp::FieldId) -> bool {
        self.program[self.program[field].class].is_union()
    }

    /// A base of `*this`, with the part of the VTT that its constructors and destructor take.
    pub fn base_object(&mut self, class: ClassId, base: ClassId, is_virtual: bool) -> Object {
        let this = self.this_object(class).place;
        let place = self.part(this, class, if is_virtual { Part::VirtualBase(base) } else { Part::Base(base) });
        let index =
            self.program.has_virtual_bases(base).then(|| self.unit.vtables.sub_vtt(class, base, is_virtual)).flatten();
        let vtt = index.map(|index| match self.frame.vtt.clone() {
            Some(vtt) => vtt.offset(int(index)),
            None => self.global_element(Datum::Vtt(class), index),
        });
        Object { place, role: Role::Base { vtt } }
    }
}
