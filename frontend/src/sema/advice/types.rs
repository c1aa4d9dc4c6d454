//! What may have been meant by operands or values of the wrong type.

use crate::operator::CastKind;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn advice_for_operands(&self, operator: Operator, left: Type, right: Type) -> Option<String> {
        let has_on_right = |class| {
            self.members_named(class, FunctionName::Operator(operator))
                .any(|member| self.entity_span(member.entity).is_users())
        };
        if self.class_of(right).is_some_and(has_on_right) && !self.is_own(left) {
            let (operator, name) = (operator.text(), self.show(right.unqualified()));
            return Some(format!(
                "the 'operator{operator}' of '{name}' is a member, so it needs a '{name}' on its left: define one \
                 outside the class, with both operands as parameters"
            ));
        }
        let known = self
            .advice_for_stream(operator, left, right)
            .or_else(|| self.advice_for_given_types(operator, left, right));
        known.map(str::to_owned).or_else(|| self.operator_to_define(operator, left, right))
    }

    fn advice_for_stream(&self, operator: Operator, stream: Type, value: Type) -> Option<&'static str> {
        let (reads, writes) = (self.is_standard(stream, "basic_istream"), self.is_standard(stream, "basic_ostream"));
        Some(match operator {
            Operator::ShiftLeft if writes && matches!(self.kind(value), TypeKind::Enum(_)) => {
                "an 'enum class' is not a number by itself: print 'static_cast<int>(...)'"
            }
            Operator::ShiftLeft if writes && self.is_container_with(value, "begin") => {
                "a container is not printed as a whole: print its elements in a loop"
            }
            Operator::ShiftLeft if writes && value.is_void() => "the function on the right returns nothing to print",
            Operator::ShiftLeft if reads && !writes => "input is read with '>>'",
            Operator::ShiftRight if writes && !reads => "output is written with '<<'",
            Operator::ShiftRight if reads && value.is_const() => "nothing can be read into what is const",
            _ => return None,
        })
    }

    /// For the types of the language and of the library, whose operators are not the user's to define.
    fn advice_for_given_types(&self, operator: Operator, left: Type, right: Type) -> Option<&'static str> {
        let types = &self.program.types;
        let is_text = |ty: Type| types.element(ty).or(types.pointee(ty)).map(Type::unqualified) == Some(Type::CHAR);
        Some(match operator {
            Operator::Plus | Operator::Minus | Operator::Less
                if self.is_library_iterator(left) && !self.has_subscript(left) =>
            {
                "these iterators move one step at a time: use '!=' and 'std::next'; a list has a 'sort' of its own"
            }
            Operator::Subscript if self.is_container_with(left, "begin") && !self.is_container_with(left, "at") => {
                "this container has no numbered places: loop over it, or use an iterator"
            }
            Operator::Subscript if left.is_const() && self.is_container_with(left, "mapped_type") => {
                "'[]' may insert, so a const map does not have it: use 'at' or 'find'"
            }
            Operator::Plus if is_text(left) && is_text(right) => {
                "these are arrays of 'char': make one of them a 'std::string' to join them"
            }
            Operator::Plus if self.is_standard(left, "basic_string") && self.is_number(right) => {
                "turn the number into text with 'std::to_string'"
            }
            Operator::Remainder if types.is_floating(left) || types.is_floating(right) => {
                "use 'std::fmod' for floating-point numbers"
            }
            Operator::BitXor if self.is_number(left) && self.is_number(right) => {
                "'^' is the exclusive or of integers: for a power, use 'std::pow'"
            }
            _ if operator.is_comparison()
                && self.is_standard(left, "basic_string")
                && right.unqualified() == Type::CHAR =>
            {
                "a string is compared with a string, in double quotes"
            }
            _ if operator.is_comparison() && left.unqualified() == Type::CHAR && is_text(right) => {
                "one character is written in single quotes"
            }
            _ => return None,
        })
    }

    fn operator_to_define(&self, operator: Operator, left: Type, right: Type) -> Option<String> {
        let (text, name) = (operator.text(), self.show(right.unqualified()));
        Some(match operator {
            Operator::ShiftLeft if self.is_standard(left, "basic_ostream") && self.is_own(right) => {
                format!("define 'std::ostream &operator<<(std::ostream &, const {name} &)' to print it")
            }
            Operator::ShiftRight if self.is_standard(left, "basic_istream") && self.is_own(right) => {
                format!("define 'std::istream &operator>>(std::istream &, {name} &)' to read it")
            }
            _ if operator == Operator::Assign || !self.is_own(left) => return None,
            Operator::Increment | Operator::Decrement => {
                format!("an unused parameter tells it from the prefix form: define 'operator{text}(int)'")
            }
            _ if operator.is_assignment() => format!(
                "no operator follows from another: define 'operator{text}' for '{}'",
                self.show(left.unqualified())
            ),
            _ if operator.is_comparison() && left.unqualified() == right.unqualified() => {
                format!("define 'bool operator{text}(const {name} &, const {name} &)'")
            }
            _ => return None,
        })
    }

    fn is_own(&self, ty: Type) -> bool {
        self.is_class_or_enum(ty) && !self.entity_span(Entity::Tag(ty)).is_system()
    }

    pub(in crate::sema) fn advice_for_conversion(&mut self, value: &Expr, to: Type) -> Option<String> {
        let (from, span) = (self.program.types.decay(value.ty), value.span);
        if let Some(advice) =
            self.advice_for_library_conversion(from, to, span).or_else(|| self.advice_for_indirection(value, from, to))
        {
            return Some(advice.to_owned());
        }
        let cast = |sema: &mut Self| sema.cast(CastKind::Static, to, Operand::Value(value.clone()), span);
        // A cast to an aggregate only sets its first member, which nobody means.
        let is_aggregate = self.class_of(to).is_some_and(|class| self.program[class].is(ClassProperties::AGGREGATE));
        let is_explicit = !is_aggregate && self.silently(|sema| sema.unevaluated(cast)).is_ok();
        let templates = self.instance_of(from).zip(self.instance_of(to));
        Some(match self.program.types.pointee(from).zip(self.program.types.pointee(to)) {
            Some((source, target)) if source.is_const() && !target.is_const() => "that would drop 'const'".to_owned(),
            Some((source, target)) if self.derives_from(target, source, span) => {
                "a base does not become a derived class by itself: use 'static_cast' or 'dynamic_cast'".to_owned()
            }
            Some((row, target))
                if self.program.types.element(row).is_some() && self.program.types.pointee(target).is_some() =>
            {
                format!("an array of arrays holds no pointers: receive it as '{}'", self.show(from))
            }
            _ if self.derives_from(to, from, span) => format!(
                "not every '{}' is a '{}': only the other direction converts",
                self.show(from),
                self.show(to.unqualified())
            ),
            _ if is_explicit
                && self.class_of(from).is_none()
                && let Some(class) = self.class_of(to) =>
            {
                let is_marked = |member: Declared| {
                    member
                        .entity
                        .function()
                        .is_none_or(|function| self.program[function].is(FunctionProperties::EXPLICIT))
                };
                let cause = match self.members_named(class, FunctionName::Constructor).any(is_marked) {
                    true => "the constructor is 'explicit'",
                    false => "the constructor's argument needs a conversion too, and only one is implicit",
                };
                format!("{cause}, so it must be named: '{}(...)'", self.show(class))
            }
            _ if is_explicit => {
                format!("this conversion must be explicit: write 'static_cast<{}>(...)'", self.show(to))
            }
            _ if templates.is_some_and(|(from, to)| from.template == to.template) => {
                "two instances of a template are unrelated types, however alike their arguments".to_owned()
            }
            _ if from.is_void() => "this gives no value: the function returns 'void'".to_owned(),
            _ => return None,
        })
    }

    /// For a pointer where an object is wanted, or the reverse.
    fn advice_for_indirection(&self, value: &Expr, from: Type, to: Type) -> Option<&'static str> {
        Some(match (self.program.types.pointee(from), self.program.types.pointee(to), &value.kind) {
            (None, Some(target), _) if target.unqualified() == from => "take its address with '&'",
            (Some(_), None, ExprKind::New(_)) => {
                "'new' gives a pointer; an object that lives right here needs no 'new'"
            }
            (Some(source), None, _) if to == Type::CHAR && source == Type::CHAR.with(Qualifiers::CONST) => {
                "one character is written in single quotes"
            }
            (Some(source), None, _) if source.unqualified() != to.unqualified() => return None,
            (Some(_), None, _) if self.program.types.element(value.ty).is_some() => {
                "this is a whole array: choose an element with '[]'"
            }
            (Some(_), None, ExprKind::AddressOf(_)) => "the object itself is wanted: leave out the '&'",
            (Some(_), None, _) => "this is a pointer: reach the object with '*'",
            _ => return None,
        })
    }

    /// For `.` after something that is not a class.
    pub(in crate::sema) fn advice_for_member_of(&self, ty: Type) -> Option<String> {
        Some(
            match self.kind(ty) {
                TypeKind::Pointer(_) => "this is a pointer: use '->' in place of '.'",
                TypeKind::Function(_) => "'T name();' declares a function: for an object, leave out the parentheses",
                TypeKind::Array { .. } => "a built-in array has no members: use 'std::size', or a 'std::vector'",
                _ => return None,
            }
            .to_owned(),
        )
    }

    pub(in crate::sema) fn advice_for_switch(&self, ty: Type) -> Option<String> {
        let is_comparable = self.is_standard(ty, "basic_string") || self.program.types.is_floating(ty);
        is_comparable.then(|| "compare it with 'if' and 'else if'".to_owned())
    }
}
