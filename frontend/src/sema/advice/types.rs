//! What may have been meant by operands or values of the wrong type.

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
        Some(match operator {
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
        let cast =
            |sema: &mut Self| sema.cast(crate::operator::CastKind::Static, to, Operand::Value(value.clone()), span);
        let is_explicit = self.silently(|sema| sema.unevaluated(cast)).is_ok();
        Some(match (source, target) {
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

    pub(in crate::sema) fn advice_for_deleted_copy(&self, class: ClassId) -> Option<String> {
        let can_move = |method: &Function| {
            method.special == Some(SpecialMember::MoveConstructor) && !method.is(FunctionProperties::DELETED)
        };
        let is_movable = self.program[class].methods.iter().any(|&method| can_move(&self.program[method]));
        Some(
            if is_movable { "hand it over with 'std::move', or use a reference" } else { "use a reference to it" }
                .to_owned(),
        )
    }

    /// Whether the type is, or derives from, an instance of that template of the library.
    fn is_standard(&self, ty: Type, template: &str) -> bool {
        let classes = self.class_of(ty).map_or(Vec::new(), |class| self.self_and_bases(class));
        classes.iter().any(|&class| {
            self.program[class].span.is_system() && self.program.names.text(self.program[class].name) == template
        })
    }
}
