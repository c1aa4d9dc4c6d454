//! What the declaration of an operator function may look like [over.oper].

use super::function::Head;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn check_operator(&mut self, head: &Head, is_member: bool) -> Result<()> {
        use Operator::{
            Ampersand, Arrow, Assign, Call, Complement, Decrement, Increment, Minus, Not, Plus, Star, Subscript,
        };
        let (operator, parameters) = match head.name {
            FunctionName::Operator(operator) if operator.is_allocation() => {
                return self.check_allocation_function(operator, head, is_member);
            }
            FunctionName::Operator(operator) => (operator, &head.prototype.parameters),
            FunctionName::Literal(_) if is_member => fail!(self, head.span, "a literal operator cannot be a member"),
            FunctionName::Literal(_) => return self.check_literal_operator(head),
            FunctionName::Conversion(_) if !is_member => {
                fail!(self, head.span, "a conversion function must be a member")
            }
            _ => return Ok(()),
        };
        let text = operator.text();
        let has_explicit_object = head.properties.contains(FunctionProperties::EXPLICIT_OBJECT);
        let takes_any = operator == Call || (operator == Subscript && self.options.standard >= 2023);
        if is_member
            && head.properties.contains(FunctionProperties::STATIC)
            && !has_explicit_object
            && !(takes_any && self.options.standard >= 2023)
        {
            fail!(self, head.span, "'operator{text}' cannot be static");
        }
        if !is_member && matches!(operator, Assign | Call | Subscript | Arrow) {
            fail!(self, head.span, "'operator{text}' must be a member function");
        }
        let operands = match operator {
            _ if takes_any => return Ok(()),
            Plus | Minus | Star | Ampersand | Increment | Decrement => 1..=2,
            Not | Complement | Arrow | Operator::CoAwait => 1..=1,
            _ => 2..=2,
        };
        if self.program.types.signature(head.ty).is_some_and(|signature| signature.is_variadic) {
            fail!(self, head.span, "of the operators, only 'operator()' can take '...'");
        }
        if !head.prototype.packs.is_empty() && self.is_first_phase() {
            return Ok(());
        }
        let is_member = is_member && !has_explicit_object;
        let count = parameters.len() + usize::from(is_member);
        if !operands.contains(&count) {
            let (counting, most) = (if is_member { ", counting 'this'" } else { "" }, *operands.end());
            let advice = (is_member && count == most + 1).then(|| {
                "in a member the object is the left operand: drop that parameter, or make this a 'friend'".to_owned()
            });
            let message = format!(
                "'operator{text}' takes {most} operand{}, but this has {count}{counting}",
                if most == 1 { "" } else { "s" }
            );
            return Err(self.report(Diagnostic::error(head.span, message).help_if_any(advice)));
        }
        if !is_member
            && !has_explicit_object
            && !parameters
                .iter()
                .map(|parameter| self.program.types.without_reference(parameter.ty))
                .any(|ty| self.is_class_or_enum(ty) || matches!(self.kind(ty), TypeKind::Dependent(_)))
        {
            fail!(self, head.span, "'operator{text}' needs a parameter of a class or enumeration type");
        }
        self.check_operands(operator, head, is_member)
    }

    fn check_operands(&mut self, operator: Operator, head: &Head, is_member: bool) -> Result<()> {
        let (parameters, text) = (&head.prototype.parameters, operator.text());
        if let Some(&optional) = parameters.iter().find(|parameter| parameter.default.is_some()) {
            fail!(self, optional.span, "'operator{text}' cannot have default arguments");
        }
        match (operator, parameters.get(usize::from(!is_member))) {
            (Operator::Increment | Operator::Decrement, Some(&marker))
                if marker.ty.unqualified() != Type::INT && !self.is_open(marker.ty) =>
            {
                fail!(self, marker.span, "the parameter that marks the postfix 'operator{text}' must be an 'int'")
            }
            _ => Ok(()),
        }
    }

    /// [over.literal]
    fn check_literal_operator(&mut self, head: &Head) -> Result<()> {
        let types = &self.program.types;
        let is_character = |ty: Type| [Type::CHAR, Type::WCHAR, Type::CHAR8, Type::CHAR16, Type::CHAR32].contains(&ty);
        let text =
            |ty: Type| types.pointee(ty).filter(|it| it.qualifiers() == Qualifiers::CONST).map(Type::unqualified);
        let fits = types.signature(head.ty).is_some_and(|signature| match *signature.parameters {
            [Type::UNSIGNED_LONG_LONG | Type::LONG_DOUBLE] => true,
            // A template gets the characters as its arguments.
            [] => self.is_first_phase(),
            [only] => is_character(only) || text(only) == Some(Type::CHAR),
            [first, Type::SIZE] => text(first).is_some_and(is_character),
            _ => false,
        });
        if !fits {
            let forms =
                "'unsigned long long', 'long double', a character, 'const char *', or a text and its 'size_t' length";
            fail!(self, head.span, "a literal operator takes {forms}");
        }
        Ok(())
    }

    /// [basic.stc.dynamic]
    fn check_allocation_function(&mut self, operator: Operator, head: &Head, is_member: bool) -> Result<()> {
        let (result, first) = match operator {
            Operator::New | Operator::NewArray => (Type::VOID_POINTER, Type::SIZE),
            Operator::Delete
                if let Owner::Class(class) = self.owner()
                    && self.is_destroying_delete(head.ty) =>
            {
                (Type::VOID, self.program.types.pointer(self.program[class].ty))
            }
            _ => (Type::VOID, Type::VOID_POINTER),
        };
        let fits = |signature: &Signature| signature.result == result && signature.parameters.first() == Some(&first);
        let text = self.show(head.name);
        if !self.program.types.signature(head.ty).is_some_and(fits) && !self.is_open(head.ty) {
            let (first, result) = (self.show(first), self.show(result));
            fail!(self, head.span, "'{text}' must take '{first}' first, and return '{result}'");
        }
        if head.prototype.parameters[0].default.is_some() {
            fail!(self, head.span, "the first parameter of '{text}' cannot have a default");
        }
        let is_global = self.scopes.enclosing_namespace(self.context.scope) == NamespaceId::GLOBAL;
        if !is_member && (!is_global || head.properties.contains(FunctionProperties::STATIC)) {
            fail!(self, head.span, "outside a class, '{text}' must be global and not 'static'");
        }
        Ok(())
    }
}
