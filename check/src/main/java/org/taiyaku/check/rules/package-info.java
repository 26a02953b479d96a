/** The checkers that go by rule, and so need no model and work on a file of any size. */
@NullMarked
package org.taiyaku.check.rules;

import org.jspecify.annotations.NullMarked;
