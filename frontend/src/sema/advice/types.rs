//! What may have been meant by operands or values of the wrong type.

use crate::operator::CastKind;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn advice_for_operands(&self, operator: Operator, left: Type, right: Type) -> Option<String> {
        let is_own = |ty: Type| self.is_class_or_enum(ty) && !self.entity_span(Entity::Tag(ty)).is_system();
        let is_text = |ty: Type| {
            self.program.types.element(ty).or(self.program.types.pointee(ty)).map(Type::unqualified) == Some(Type::CHAR)
        };
        let (reads, writes, name) = (
            self.is_standard(left, "basic_istream"),
            self.is_standard(left, "basic_ostream"),
            self.show(right.unqualified()),
        );
        let has_on_right = |class| {
            self.members_named(class, FunctionName::Operator(operator))
                .any(|member| self.entity_span(member.entity).is_users())
        };
        Some(match operator {
            _ if self.class_of(right).is_some_and(has_on_right) && !is_own(left) => {
                format!(
                    "the 'operator{}' of '{name}' is a member, so it needs a '{name}' on its left: define one outside the class, with both operands as parameters",
                    operator.text()
                )
            }
            Operator::ShiftLeft if writes && matches!(self.kind(right), TypeKind::Enum(_)) => {
                "an 'enum class' is not a number by itself: print 'static_cast<int>(...)'".to_owned()
            }
            Operator::ShiftLeft
                if writes
                    && self.class_of(right).is_some_and(|class| !is_own(right) && self.has_member(class, "begin")) =>
            {
                "a container is not printed as a whole: print its elements in a loop".to_owned()
            }
            Operator::Plus | Operator::Minus | Operator::Less if self.is_standard(left, "node_iterator") => {
                "these iterators move one step at a time: use '!=' and 'std::next'; a list has a 'sort' of its own"
                    .to_owned()
            }
            Operator::ShiftLeft if writes && is_own(right) => {
                format!("define 'std::ostream &operator<<(std::ostream &, const {name} &)' to print it")
            }
            Operator::ShiftRight if reads && is_own(right) => {
                format!("define 'std::istream &operator>>(std::istream &, {name} &)' to read it")
            }
            Operator::ShiftLeft if writes && right.is_void() => {
                "the function on the right returns nothing to print".to_owned()
            }
            Operator::ShiftLeft if reads && !writes => "input is read with '>>'".to_owned(),
            Operator::ShiftRight if writes && !reads => "output is written with '<<'".to_owned(),
            Operator::Subscript
                if left.is_const() && (self.is_standard(left, "map") || self.is_standard(left, "unordered_map")) =>
            {
                "'[]' may insert, so a const map does not have it: use 'at' or 'find'".to_owned()
            }
            Operator::Plus if is_text(left) && is_text(right) => {
                "these are arrays of 'char': make one of them a 'std::string' to join them".to_owned()
            }
            Operator::Plus if self.is_standard(left, "basic_string") && self.is_number(right) => {
                "turn the number into text with 'std::to_string'".to_owned()
            }
            Operator::Remainder if self.program.types.is_floating(left) || self.program.types.is_floating(right) => {
                "use 'std::fmod' for floating-point numbers".to_owned()
            }
            _ if operator.is_comparison() && left.unqualified() == Type::CHAR && is_text(right) => {
                "one character is written in single quotes".to_owned()
            }
            _ if operator.is_comparison() && is_own(left) && left.unqualified() == right.unqualified() => {
                format!("define 'bool operator{}(const {name} &, const {name} &)'", operator.text())
            }
            _ => return None,
        })
    }

    pub(in crate::sema) fn advice_for_conversion(&mut self, value: &Expr, to: Type) -> Option<String> {
        let (from, span) = (self.program.types.decay(value.ty), value.span);
        let (source, target) = (self.program.types.pointee(from), self.program.types.pointee(to));
        let cast = |sema: &mut Self| sema.cast(CastKind::Static, to, Operand::Value(value.clone()), span);
        let is_explicit = self.silently(|sema| sema.unevaluated(cast)).is_ok();
        let is_smart = ["unique_ptr", "shared_ptr"].iter().any(|pointer| self.is_standard(to, pointer));
        Some(match (source, target) {
            _ if from.is_void() && self.show(span).contains(".pop") => {
                "it only removes: first read the element with 'top', 'front' or 'back'".to_owned()
            }
            _ if from.is_void() => "this gives no value: the function returns 'void'".to_owned(),
            _ if from == Type::INT && self.show(span).starts_with('\'') => {
                "a string is written in double quotes".to_owned()
            }
            (Some(_), None) if is_smart => {
                "a smart pointer takes over an object only when told to: use 'std::make_unique' or 'std::make_shared'"
                    .to_owned()
            }
            (None, Some(_)) if ["unique_ptr", "shared_ptr"].iter().any(|pointer| self.is_standard(from, pointer)) => {
                "'.get()' gives the plain pointer".to_owned()
            }
            (Some(row), Some(target))
                if self.program.types.element(row).is_some() && self.program.types.pointee(target).is_some() =>
            {
                format!("an array of arrays holds no pointers: receive it as '{}'", self.show(from))
            }
            (None, None) if self.is_library_iterator(from) && self.is_library_iterator(to) => {
                "'auto' gets the right type: a const container, for one, gives only a 'const_iterator'".to_owned()
            }
            (Some(source), Some(target)) if source.is_const() && !target.is_const() => {
                "that would drop 'const'".to_owned()
            }
            (Some(source), Some(target)) if self.derives_from(target, source, span) => {
                "a base does not become a derived class by itself: use 'static_cast' or 'dynamic_cast'".to_owned()
            }
            (None, Some(target)) if target.unqualified() == from => "take its address with '&'".to_owned(),
            (Some(_), None) if matches!(value.kind, ExprKind::New(_)) => {
                "'new' gives a pointer; an object that lives right here needs no 'new'".to_owned()
            }
            (Some(source), None) if to == Type::CHAR && source == Type::CHAR.with(Qualifiers::CONST) => {
                "one character is written in single quotes".to_owned()
            }
            (Some(source), None) if source.unqualified() == to.unqualified() => {
                "this is a pointer: reach the object with '*'".to_owned()
            }
            (None, Some(_)) if self.is_standard(from, "basic_string") => "'.c_str()' gives its characters".to_owned(),
            (None, None) if self.is_standard(from, "basic_string") && self.is_number(to) => {
                "read a number from text with 'std::stoi' or 'std::stod'".to_owned()
            }
            (None, None) if self.is_standard(to, "basic_string") && self.is_number(from) => {
                "turn a number into text with 'std::to_string'".to_owned()
            }
            _ if is_explicit && self.class_of(to).is_some() && self.class_of(from).is_none() => {
                format!("the constructor is 'explicit', so it must be named: '{}(...)'", self.show(to.unqualified()))
            }
            _ if is_explicit => {
                format!("this conversion must be explicit: write 'static_cast<{}>(...)'", self.show(to))
            }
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
