//! Mangled names taken apart [ABI 5.1].
//!
//! ```text
//! _ZNK4Pump4openEi    _Z mangled · N nested name · K const · 4Pump · 4open · E end · i int
//! ```

use glassc_lowering::ir::{Module, Origin};
use serde::Serialize;

#[derive(Serialize)]
pub struct Symbol<'a> {
    title: &'a str,
    mangled: &'a str,
    pieces: Vec<Piece<'a>>,
}

#[derive(Serialize)]
struct Piece<'a> {
    text: &'a str,
    meaning: String,
    /// `name`, `type` or `mark`, for its colour.
    kind: &'static str,
}

/// `code=meaning`, with `;` between.
const SPECIAL_NAMES: &str = "TV=vtable of;TT=VTT of;TI=type_info of;TS=type name of;TC=construction vtable in;\
    TH=initialiser of;TW=wrapper of;GV=guard of;GR=temporary bound to;Tc=covariant thunk;T=thunk";
const MEMBER_NAMES: &str = "C1=constructor, complete object;C2=constructor, as a base;CI1=inherited constructor;\
    CI2=inherited constructor, as a base;D0=destructor, then delete;D1=destructor, complete object;\
    D2=destructor, as a base;C4=constructor;D4=destructor;cv=conversion to;li=literal operator";
const OPERATORS: &str = "nw= new;na= new[];dl= delete;da= delete[];ps=+;ng=-;ad=&;de=*;co=~;pl=+;mi=-;ml=*;dv=/;rm=%;\
    an=&;or=|;eo=^;aS==;pL=+=;mI=-=;mL=*=;dV=/=;rM=%=;aN=&=;oR=|=;eO=^=;ls=<<;rs=>>;lS=<<=;rS=>>=;eq===;ne=!=;lt=<;\
    gt=>;le=<=;ge=>=;nt=!;aa=&&;oo=||;pp=++;mm=--;cm=,;pm=->*;pt=->;cl=();ix=[]";
const ABBREVIATIONS: &str = "St=std::;Sa=std::allocator;Sb=std::basic_string;Ss=std::string;Si=std::istream;\
    So=std::ostream;Sd=std::iostream";
const TYPES: &str = "v=void;w=wchar_t;b=bool;c=char;a=signed char;h=unsigned char;s=short;t=unsigned short;i=int;\
    j=unsigned;l=long;m=unsigned long;x=long long;y=unsigned long long;n=__int128;o=unsigned __int128;f=float;\
    d=double;e=long double;z=...;Dn=nullptr_t;Di=char32_t;Ds=char16_t;Du=char8_t;Da=auto;Dc=decltype(auto);P=pointer to;\
    R=reference to;O=rvalue reference to;K=const;V=volatile;r=restrict;M=pointer to member of;Dp=pack of;Do=noexcept";
const METHOD_QUALIFIERS: &str = "K=const member;V=volatile member;R=for lvalues;O=for rvalues";
const BRACKETS: &str = "N=nested name;I=template arguments;J=pack;F=function type;Z=local to;Ul=lambda taking;\
    L=constant of type";

/// The user's symbols that are mangled at all.
pub fn of(module: &Module) -> Vec<Symbol<'_>> {
    let functions = module.functions.values().map(|function| &function.symbol);
    let all = functions.chain(module.globals.values().map(|global| &global.symbol));
    let mut shown: Vec<_> = all.filter(|it| it.origin == Origin::User && it.mangled.starts_with("_Z")).collect();
    shown.sort_by_key(|symbol| (symbol.mangled.starts_with("_ZT"), symbol.span.start));
    shown.into_iter().map(|it| Symbol { title: &it.title, mangled: &it.mangled, pieces: split(&it.mangled) }).collect()
}

fn split(symbol: &str) -> Vec<Piece<'_>> {
    let mut splitter = Splitter { symbol, rest: symbol, pieces: Vec::new(), open: Vec::new(), wants_name: true };
    splitter.take(2, "mark", "mangled");
    if splitter.take_listed(SPECIAL_NAMES, "mark", "") {
        splitter.wants_name = !symbol[2..].starts_with(['T']) || symbol[3..].starts_with(['h', 'v', 'c', 'H', 'W']);
        while symbol[3..].starts_with(['h', 'v', 'c']) && splitter.call_offset().is_some() {}
    }
    while !splitter.rest.is_empty() {
        if splitter.step().is_none() {
            splitter.take(splitter.rest.len(), "mark", "and so on");
        }
    }
    splitter.pieces
}

struct Splitter<'a> {
    symbol: &'a str,
    rest: &'a str,
    pieces: Vec<Piece<'a>>,
    /// The codes that still wait for their `E`.
    open: Vec<&'a str>,
    /// The same letters mean an operator in a name, and types elsewhere.
    wants_name: bool,
}

impl<'a> Splitter<'a> {
    fn take(&mut self, length: usize, kind: &'static str, meaning: impl Into<String>) -> Option<()> {
        let (text, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        self.pieces.push(Piece { text, meaning: meaning.into(), kind });
        Some(())
    }

    fn take_listed(&mut self, table: &str, kind: &'static str, prefix: &str) -> bool {
        let mut rows = table.split(';').filter_map(|row| row.split_once('='));
        let row = rows.find(|(code, _)| self.rest.starts_with(code));
        row.and_then(|(code, meaning)| self.take(code.len(), kind, format!("{prefix}{meaning}"))).is_some()
    }

    fn last(&self) -> &'a str {
        self.pieces.last().map_or("", |piece| piece.text)
    }

    fn call_offset(&mut self) -> Option<()> {
        let is_virtual = self.rest.starts_with('v');
        let mut numbers = self.rest.strip_prefix(['h', 'v'])?.split('_');
        let fixed = numbers.next()?;
        let signed = |number: &str| number.replace('n', "-");
        if !is_virtual {
            return self.take(fixed.len() + 2, "mark", format!("adjust by {}", signed(fixed)));
        }
        let slot = numbers.next()?;
        let meaning =
            format!("adjust by {} and the offset at vptr {:+}", signed(fixed), signed(slot).parse::<i64>().ok()?);
        self.take(fixed.len() + slot.len() + 3, "mark", meaning)
    }

    fn step(&mut self) -> Option<()> {
        let wants_name = std::mem::take(&mut self.wants_name) || self.open.last() == Some(&"N");
        let digits = self.rest.find(|character: char| !character.is_ascii_digit()).unwrap_or(self.rest.len());
        let to_underscore = self.rest.find('_').map(|index| index + 1);
        let is_constant = self.open.last() == Some(&"L") && self.last() != "L";
        match self.rest.as_bytes() {
            [b'E', ..] => {
                let opening = self.open.pop()?;
                self.wants_name = opening == "Z";
                self.take(1, "mark", "end")?;
                if opening == "Ul" {
                    self.take(self.rest.find('_')? + 1, "mark", "tells lambdas apart")
                } else {
                    Some(())
                }
            }
            [b'0'..=b'9' | b'n', ..] if is_constant => self.take(self.rest.find('E')?, "name", "value"),
            [b'0'..=b'9', ..] if self.rest[digits..].starts_with('_') && self.symbol.starts_with("_ZTC") => {
                self.take(digits + 1, "mark", "at this offset, of")
            }
            [b'0'..=b'9', ..] => {
                let length: usize = self.rest[..digits].parse().ok()?;
                self.take(digits + length, "name", self.rest.get(digits..digits + length)?)
            }
            [b'_', ..] => {
                let number = self.rest[1..].starts_with(|character: char| character.is_ascii_digit());
                self.take(1 + usize::from(number), "mark", "tells namesakes apart")
            }
            [b'X', ..] | [b'D', b'T' | b't', ..] => {
                self.take(self.rest.len(), "mark", "an expression, and what follows")
            }
            [b'M', b'U', ..] if wants_name => self.take(1, "mark", "in its initialiser"),
            [b'B', ..] => self.take(1, "mark", "ABI tag"),
            [b'L', b'0'..=b'9', ..] if wants_name => self.take(1, "mark", "internal"),
            [b'A', ..] => self.take(to_underscore?, "type", "array of"),
            [b'U', b't', ..] => self.take(to_underscore?, "name", "unnamed type"),
            [b'T', ..] => self.take(to_underscore?, "type", "template parameter"),
            [b'S', b'a'..=b'z', ..] => {
                self.wants_name = wants_name;
                self.take_listed(ABBREVIATIONS, "name", "").then_some(())
            }
            [b'S', ..] => self.take(to_underscore?, "type", self.substitution(&self.rest[..to_underscore?])),
            _ => self.coded(wants_name).then_some(()),
        }
    }

    fn coded(&mut self, wants_name: bool) -> bool {
        if self.take_listed(BRACKETS, "mark", "") {
            self.open.push(self.last());
            self.wants_name = self.last() == "Z";
            return true;
        }
        let is_after_conversion =
            self.pieces.iter().rev().find(|piece| piece.kind != "type").is_some_and(|it| it.text == "cv");
        let is_name = wants_name && !is_after_conversion;
        (is_name
            && (self.take_listed(METHOD_QUALIFIERS, "type", "")
                || self.take_listed(MEMBER_NAMES, "name", "")
                || self.take_listed(OPERATORS, "name", "operator")))
            || self.take_listed(TYPES, "type", "")
    }

    /// What `S_` or `S0_` repeats. The demangler tells, if it is appended as one more parameter after a `...`.
    fn substitution(&self, code: &str) -> String {
        let demangled =
            cpp_demangle::Symbol::new(format!("{}z{code}", self.symbol)).ok().and_then(|it| it.demangle().ok());
        let repeated = demangled.as_ref().and_then(|text| Some(text.rsplit_once("..., ")?.1.rsplit_once(')')?.0));
        format!("{} again", repeated.unwrap_or("an earlier name"))
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    fn meanings(symbol: &str) -> String {
        split(symbol).iter().map(|piece| format!("{}:{}", piece.text, piece.meaning)).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn letters_mean_operators_in_names_and_types_in_parameters() {
        assert_eq!(
            meanings("_ZNK3VecmlERKS_ml"),
            "_Z:mangled|N:nested name|K:const member|3Vec:Vec|ml:operator*|E:end|R:reference to|K:const|S_:Vec again|\
             m:unsigned long|l:long"
        );
    }

    #[test]
    fn thunks_and_tables_are_spelled_out() {
        assert!(meanings("_ZThn16_N4Pump4openEv").contains("T:thunk|hn16_:adjust by -16|N:nested name"));
        assert!(meanings("_ZTv0_n24_N4PumpD0Ev").contains("v0_n24_:adjust by 0 and the offset at vptr -24"));
        assert!(meanings("_ZTC4Pump16_5Valve").ends_with("4Pump:Pump|16_:at this offset, of|5Valve:Valve"));
        assert!(meanings("_ZZ4mainENKUlvE12_clEv").contains("12_:tells lambdas apart|cl:operator()"));
        assert!(meanings("_Z1fILi3EEvv").contains("L:constant of type|i:int|3:value|E:end|E:end"));
    }
}
