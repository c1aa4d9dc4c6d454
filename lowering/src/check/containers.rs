//! The preconditions of the standard's containers, iterators and smart pointers, at the user's calls. They go by the
//! standard's names and libstdc++'s layout, so they hold with either library, and no header is changed.
//!
//! ```text
//! v[i]        (subscript(&v, &vector_int__description, i), *vector_int__operator_index(&v, i))
//! ```

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{self as cpp, ClassId, FunctionName, Program, TemplateArgument, TypeKind};

use super::calls::Checked;
use super::{Checker, address, description, when};
use crate::describe::{self, kinds::Kind};
use crate::ir::{BinaryOp, Call, Expr, ExprKind, FieldRole, Place, PlaceKind, Type, TypeId};
use crate::transform::shorthand::{boolean, equals, int, size};
use crate::unit::{Runtime, Unit};

/// The object of a call, if it is one of the standard's.
#[derive(Clone, Copy)]
pub(super) enum Container {
    /// An adaptor counts as what it wraps.
    Of(Kind, cpp::Type),
    /// Into a container of this kind.
    Iterator(Kind),
}

fn classify(program: &Program, id: ClassId) -> Option<Container> {
    let class = &program[id];
    let arguments = &program.types[class.instance.filter(|_| class.span.is_system() && class.is_complete())?.arguments];
    let last = if let Some(&TemplateArgument::Type(ty)) = arguments.last() { program.types.class(ty) } else { None };
    let iterator = |kind| Some(Container::Iterator(kind));
    match program.names.text(class.name) {
        "stack" | "queue" | "priority_queue" if class.owner == cpp::Owner::Namespace(cpp::NamespaceId::STD) => {
            classify(program, program.types.class(program[*class.fields.first()?].ty)?)
        }
        "__normal_iterator" if program.names.text(program[last?].name) == "vector" => iterator(Kind::Vector),
        "__normal_iterator" if program.names.text(program[last?].name) == "basic_string" => iterator(Kind::String),
        "_Deque_iterator" => iterator(Kind::Deque),
        "_Rb_tree_iterator" | "_Rb_tree_const_iterator" => iterator(Kind::Tree),
        "_List_iterator" | "_List_const_iterator" => iterator(Kind::List),
        "_Fwd_list_iterator" | "_Fwd_list_const_iterator" => iterator(Kind::ForwardList),
        "_Node_iterator" | "_Node_const_iterator" => iterator(Kind::HashTable),
        _ => {
            // Another allocator may take room, or have pointers of its own.
            let has_usual_allocator = last.is_some_and(|last| program.names.text(program[last].name) == "allocator");
            let (kind, size) = (describe::describe(program, class.ty).kind, program.layout(id).size);
            let is_known = match kind {
                Kind::Vector | Kind::BitVector | Kind::Deque | Kind::ForwardList | Kind::Tree | Kind::HashTable => {
                    has_usual_allocator
                }
                // Those of the old ABI are smaller.
                Kind::String | Kind::List => has_usual_allocator && size >= 24,
                Kind::Span => program.names.text(class.name) == "span" && size > 8,
                Kind::StringView | Kind::Array | Kind::Optional | Kind::UniquePointer | Kind::SharedPointer => true,
                _ => false,
            };
            is_known.then_some(Container::Of(kind, class.ty))
        }
    }
}

/// Whether the check finds an object of this type, or a part of it, by the record. Only `erase` looks for iterators.
pub(super) fn needs_record(unit: &Unit<'_>, ty: TypeId, is_beside_erase: bool) -> bool {
    let record = match unit.module.types[ty] {
        Type::Array { element, .. } => return needs_record(unit, element, is_beside_erase),
        Type::Record(record) => record,
        _ => return false,
    };
    match unit.module.links.records[record].and_then(|class| classify(unit.program, class)) {
        Some(Container::Of(..)) => true,
        Some(Container::Iterator(_)) => is_beside_erase,
        None => unit.module.types[record].fields.iter().any(|field| needs_record(unit, field.ty, false)),
    }
}

pub(super) fn is_erase(program: &Program, function: &cpp::Function) -> bool {
    function.span.is_system()
        && matches!(function.name, FunctionName::Identifier(it) if program.names.text(it) == "erase")
}

impl Checker<'_, '_> {
    /// The function may be a member of a base of the library's own.
    pub(super) fn container_of(&self, call: &Call, callee: Option<cpp::FunctionId>) -> Option<Container> {
        let callee = &self.program[callee?];
        let class = callee.this_class().filter(|&class| self.program[class].span.is_system())?;
        if callee.name == FunctionName::Constructor || (self.frame.is_none() && callee.name != FunctionName::Destructor)
        {
            return None;
        }
        let place = match &call.arguments[self.this_index(call)].kind {
            ExprKind::Address(place) => Some(place),
            _ => None,
        };
        let derived =
            std::iter::successors(place, |place| self.derived_object(place)).filter_map(|it| self.class_of(it.ty));
        std::iter::once(class).chain(derived).find_map(|class| classify(self.program, class))
    }

    fn derived_object<'e>(&self, base: &'e Place) -> Option<&'e Place> {
        let PlaceKind::Field(derived, index) = &base.kind else { return None };
        let field = self.types().field(derived.ty, *index);
        (field.role == FieldRole::Base && field.offset == 0).then_some(derived)
    }

    pub(super) fn check_container_call(&mut self, checked: &mut Checked, object: Option<Container>) {
        let Some(callee) = checked.callee.map(|callee| &self.program[callee]) else { return };
        if self.frame.is_some() {
            self.check_container_arguments(checked, callee.span.is_system());
            self.check_algorithm(checked, callee);
        }
        let name = match callee.name {
            FunctionName::Identifier(name) => self.program.names.text(name),
            FunctionName::Operator(Operator::Star) if !self.parameters(checked).is_empty() => return,
            FunctionName::Operator(operator) => operator.text(),
            FunctionName::Destructor => "~",
            FunctionName::Conversion(_) => "operator",
            FunctionName::Constructor | FunctionName::Literal(_) => return,
        };
        if name == "allocate" && callee.span.is_system() {
            self.note_elements(checked);
        }
        let this = self.this_index(checked.call);
        match object {
            Some(Container::Of(kind, ty)) => self.check_member(checked, name, kind, ty),
            Some(Container::Iterator(kind)) if name != "~" => {
                if kind == Kind::Vector {
                    let ty = callee.class().map(|class| self.program[class].ty);
                    self.pass(checked, this, ty, self.span.into());
                }
                if matches!(name, "*" | "->") && !checked.is_unused {
                    let arguments = vec![self.argument(checked, this), int(kind as u8)];
                    checked.before.push(self.hook(Runtime::Dereference, arguments));
                } else if name == "[]"
                    && !checked.is_unused
                    && let ExprKind::Read(element) = self.result(checked).kind
                {
                    checked.after.push(self.hook(Runtime::Dereference, vec![address(element), int(kind as u8)]));
                }
            }
            Some(Container::Iterator(_)) | None => {}
        }
    }

    /// An iterator that the library reads must be valid, and a smart pointer that is moved from will be empty.
    fn check_container_arguments(&mut self, checked: &mut Checked, is_library: bool) {
        let types = &self.program.types;
        for (index, ty) in self.parameters(checked) {
            let Some(referent) = types.referent(ty) else { continue };
            let is_moved = matches!(types.kind(ty), TypeKind::RvalueReference(_));
            let class = types.class(referent).filter(|_| is_moved || (is_library && referent.is_const()));
            match class.and_then(|class| classify(self.program, class)) {
                Some(Container::Iterator(Kind::Vector)) => self.pass(checked, index, Some(referent), self.span.into()),
                Some(Container::Of(Kind::UniquePointer | Kind::SharedPointer, _)) if is_moved => {
                    let pointer = self.argument(checked, index);
                    checked.before.push(self.hook(Runtime::Emptied, vec![pointer]));
                }
                _ => {}
            }
        }
    }

    /// An allocator's block gets its type at once, since elements may be copied into it as bytes.
    fn note_elements(&mut self, checked: &mut Checked) {
        let element = self.types().element(self.types().signature(checked.call.signature).result);
        if let Some(class) =
            element.and_then(|it| self.class_of(it)).filter(|&class| self.program[class].span.is_users())
        {
            let ty = description(self.unit, Some(self.program[class].ty));
            let arguments = vec![self.result(checked), size(0), ty, boolean(false)];
            checked.after.push(self.hook(Runtime::Place, arguments));
        }
    }

    fn check_algorithm(&mut self, checked: &mut Checked, callee: &cpp::Function) {
        let result = self.class_of(self.types().signature(checked.call.signature).result);
        let is_algorithm =
            callee.span.is_system() && callee.class().is_none() && matches!(callee.name, FunctionName::Identifier(_));
        if is_algorithm
            && let Some(Container::Iterator(Kind::Vector)) = result.and_then(|class| classify(self.program, class))
        {
            let ExprKind::Read(iterator) = self.result(checked).kind else { return };
            let target = Place::new(PlaceKind::Deref(Box::new(address(iterator))), TypeId::VOID_POINTER).read();
            checked.after.push(self.hook(Runtime::Reached, vec![target]));
        }
    }

    /// The test of an index that code which repeats makes in line.
    fn is_beyond(&mut self, container: Expr, ty: cpp::Type, index: Expr) -> Option<Expr> {
        let shape = self.is_repeated.then(|| describe::describe(self.program, ty))?;
        let mut word =
            |index: u64| self.at_address(container.clone().byte_offset(size(8 * index)), TypeId::SIZE).read();
        let (position, end) = match shape.kind {
            Kind::Array => (index, size(shape.count)),
            Kind::String => (index, word(1)),
            Kind::Vector => {
                let bytes = word(1).binary(BinaryOp::Subtract, word(0));
                (index.binary(BinaryOp::Multiply, size(self.program.size_of(shape.element?))), bytes)
            }
            _ => return None,
        };
        Some(position.binary(BinaryOp::GreaterEqual, end))
    }

    fn check_member(&mut self, checked: &mut Checked, name: &str, kind: Kind, ty: cpp::Type) {
        let this = self.this_index(checked.call);
        let before = |checker: &mut Self, checked: &mut Checked, hook, more: Vec<Expr>| {
            let arguments = [checker.argument(checked, this), description(checker.unit, Some(ty))]
                .into_iter()
                .chain(more)
                .collect();
            checked.before.push(checker.hook(hook, arguments));
        };
        let (is_contiguous, is_smart) =
            (matches!(kind, Kind::Vector | Kind::Deque), matches!(kind, Kind::UniquePointer | Kind::SharedPointer));
        let is_keyed = matches!(kind, Kind::Tree | Kind::HashTable);
        match name {
            "[]" | "*" | "front" | "back" | "top" if checked.is_unused => {}
            "*" | "->" | "[]" if is_smart => {
                let (pointer, result) = (self.argument(checked, this), self.result(checked));
                let fault = self.hook(Runtime::EmptyPointer, vec![pointer]);
                checked.after.extend(self.is_pointer(result.ty).then(|| when(equals(result, 0), fault)));
            }
            "reset" | "release" if is_smart => {
                let pointer = self.argument(checked, this);
                checked.before.push(self.hook(Runtime::Emptied, vec![pointer]));
            }
            "reset" | "=" if kind == Kind::Optional => {
                let arguments = vec![self.argument(checked, this), description(self.unit, Some(ty))];
                checked.after.push(self.hook(Runtime::Reset, arguments));
            }
            "[]" if !is_keyed => {
                let index = self.argument(checked, this + 1).cast(TypeId::SIZE);
                // The terminator of a string may be read, and be given a zero [string.access].
                let spares_terminator = checked.stored.take().map_or(boolean(true), |stored| equals(stored, 0));
                before(self, checked, Runtime::Subscript, vec![index.clone(), spares_terminator]);
                let container = self.argument(checked, this);
                if let Some(is_beyond) = self.is_beyond(container, ty, index) {
                    let hook = checked.before.pop();
                    checked.before.extend(hook.map(|hook| when(is_beyond, hook)));
                }
            }
            "*" | "->" | "front" | "back" | "top" | "pop" | "pop_back" | "pop_front" => {
                before(self, checked, Runtime::RequireElement, Vec::new())
            }
            "begin" | "end" | "cbegin" | "cend" if is_contiguous => before(self, checked, Runtime::Watch, Vec::new()),
            "begin" | "end" | "cbegin" | "cend" | "c_str" | "data" | "operator" if kind == Kind::String => {
                before(self, checked, Runtime::Watch, Vec::new())
            }
            "+=" | "=" | "append" | "assign" | "insert" | "push_back" | "replace" | "reserve" | "resize"
                if kind == Kind::String =>
            {
                let string = self.argument(checked, this);
                checked.after.push(self.hook(Runtime::Shrunk, vec![string]));
            }
            "~" if is_contiguous => {
                let container = self.argument(checked, this);
                checked.before.push(self.hook(Runtime::Unwatch, vec![container]));
            }
            _ => {}
        }
        if is_contiguous && matches!(name, "pop" | "pop_back" | "pop_front" | "erase" | "clear" | "resize") {
            before(self, checked, Runtime::Watch, Vec::new());
            let container = self.argument(checked, this);
            checked.after.push(self.hook(Runtime::Shrunk, vec![container]));
        }
        if let ("erase", &[(index, position)]) = (name, &self.parameters(checked)[..])
            && let Some(Container::Iterator(kind)) =
                self.program.types.class(position).and_then(|class| classify(self.program, class))
        {
            // libstdc++ gives some iterators a copy constructor, and those come by address.
            let position = self.argument(checked, index);
            let position = if self.is_pointer(position.ty) {
                position
            } else {
                let copy = self.temporary("position", position.ty);
                checked.before.push(copy.clone().assign(position));
                address(copy)
            };
            checked.before.push(self.hook(Runtime::Dereference, vec![position.clone(), int(kind as u8)]));
            if kind == Kind::Vector {
                before(self, checked, Runtime::Erase, vec![position]);
            }
        }
    }
}
