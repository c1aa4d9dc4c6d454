//! What one declaration of the lean headers declares, in a namespace or in a class. It knows only how they are written.

use std::ops::Range;

use glassc_preprocessor::name::Names;
use glassc_preprocessor::outline::Scan;
use glassc_preprocessor::token::{Keyword as K, Punctuator as P, TokenKind};

#[derive(Default)]
pub struct Head {
    /// The tokens of the names. A friend declaration has none.
    pub names: Vec<usize>,
    /// `namespace`, `class`, `struct`, `union` or `enum`.
    pub key: Option<K>,
    /// What stands between the braces that belong to the key.
    pub body: Range<usize>,
    pub is_function: bool,
}

impl Head {
    /// Reads the first declaration of `rest`, and moves past it.
    pub fn read(scan: Scan, names: &Names, rest: &mut Range<usize>) -> Head {
        let (mut head, mut is_friend, mut is_in_initializer) = (Head::default(), false, false);
        while let Some(at) = rest.next() {
            rest.start = scan.step(at).unwrap_or(at + 1);
            match scan.kind(at) {
                TokenKind::Punctuator(P::Semicolon) => break,
                TokenKind::Punctuator(P::Comma) => is_in_initializer = false,
                _ if is_in_initializer => {}
                TokenKind::Punctuator(P::Assign) => is_in_initializer = scan.keyword(at - 1) != Some(K::Operator),
                TokenKind::Punctuator(P::Colon) if head.is_function => {
                    rest.start = scan.body_after_initializers(at).unwrap_or(rest.end);
                }
                TokenKind::Punctuator(P::LeftBrace) if head.is_function => break,
                TokenKind::Punctuator(P::LeftBrace) if head.key.is_some() => {
                    head.body = at + 1..rest.start - 1;
                    break;
                }
                TokenKind::Keyword(K::Friend) => is_friend = true,
                TokenKind::Keyword(K::Operator) => head.is_function = true,
                TokenKind::Keyword(key @ (K::Namespace | K::Class | K::Struct | K::Union | K::Enum)) => {
                    head.key = head.key.or(Some(key));
                }
                // A trait such as `__decay(T)` is a type, and a name follows it.
                TokenKind::Identifier(name)
                    if names.text(name).starts_with("__")
                        && scan.is(rest.start, P::LeftParen)
                        && scan.identifier(scan.after(rest.start)).is_some() => {}
                TokenKind::Identifier(_) if !head.is_function => head.add_name(at, scan.punctuator(rest.start)),
                _ => {}
            }
        }
        head.names.retain(|_| !is_friend);
        head
    }

    fn add_name(&mut self, at: usize, follower: Option<P>) {
        let is_declared = match self.key {
            Some(K::Namespace) => true,
            Some(_) => self.names.is_empty(),
            None => {
                self.is_function = follower == Some(P::LeftParen);
                matches!(
                    follower,
                    Some(P::LeftParen | P::LeftBracket | P::LeftBrace | P::Assign | P::Comma | P::Semicolon)
                )
            }
        };
        self.names.extend(is_declared.then_some(at));
    }
}
