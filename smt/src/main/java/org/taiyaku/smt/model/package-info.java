/** What every search consults: word ids, linked examples, trained tables and casing. */
@NullMarked
package org.taiyaku.smt.model;

import org.jspecify.annotations.NullMarked;
