//! The faults that lowered code finds by itself, with no need of the record.

use alloc::format;

use super::wording::doer;
use crate::fault::Fault;
use crate::site::Site;

#[unsafe(no_mangle)]
extern "C" fn __glassc_overflow(left: i64, operator: u8, right: i64, bits: u8, site: Option<&'static Site>) {
    let (who, operator, most) = (doer(site), char::from(operator), i64::MAX >> (64 - bits));
    let message = format!("{who} overflows: {left} {operator} {right} lies outside {} to {most}", !most);
    let fault = Fault::new(site, message);
    if bits < 64 { fault.help("do the arithmetic in a wider type, such as long long") } else { fault }.raise();
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_division_by_zero(site: Option<&'static Site>) {
    Fault::new(site, format!("{} divides by zero", doer(site))).raise();
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_bad_shift(count: i64, bits: u8, site: Option<&'static Site>) {
    let message =
        format!("{} shifts by {count}, but a value of {bits} bits can be shifted by 0 to {}", doer(site), bits - 1);
    Fault::new(site, message).raise();
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_missing_return(function: Option<&'static Site>, end: Option<&'static Site>) {
    Fault::new(end.or(function), format!("{} has come to its end without returning a value", doer(function)))
        .note(function, format!("{} is declared here, with a result", doer(function)))
        .help("every path through the function needs a 'return'")
        .raise();
}
