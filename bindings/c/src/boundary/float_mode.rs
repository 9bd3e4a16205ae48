//! Reads and sets the thread's floating-point control register, for hosts whose language cannot.
//!
//! Rust assumes the default mode. So these do no arithmetic, and are called only by exported functions that do none:
//! the mode changes between two calls from C, as it does when the host changes it.

/// The bits of the control register that choose rounding and flushing. All are zero in the default mode.
#[derive(Clone, Copy)]
pub struct FloatMode(pub u32);

impl FloatMode {
    pub const STRICT: Self = Self(0);

    /// Sets the mode and returns the last, on processors for which that is known.
    pub fn replace(self) -> Option<Self> {
        replace(self.0).map(Self)
    }
}

#[cfg(target_arch = "x86_64")]
fn replace(mode: u32) -> Option<u32> {
    /// Flush to zero, rounding control, and denormals are zero.
    const MASK: u32 = 0xe040;
    let mut old = 0_u32;
    // SAFETY: it writes four bytes to `old`.
    unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut old, options(nostack)) };
    let new = old & !MASK | mode & MASK;
    // SAFETY: no reserved bit changes and no trap is unmasked, and see the module's note.
    unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const new, options(nostack)) };
    Some(old & MASK)
}

#[cfg(target_arch = "aarch64")]
fn replace(mode: u32) -> Option<u32> {
    /// Flush to zero, and the rounding mode.
    const MASK: u64 = 0x1c0_0000;
    let old: u64;
    // SAFETY: it only reads the register.
    unsafe { std::arch::asm!("mrs {}, fpcr", out(reg) old, options(nostack)) };
    // SAFETY: no reserved bit changes and no trap is enabled, and see the module's note.
    unsafe { std::arch::asm!("msr fpcr, {}", in(reg) old & !MASK | u64::from(mode) & MASK, options(nostack)) };
    Some((old & MASK) as u32)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn replace(_: u32) -> Option<u32> {
    None
}
