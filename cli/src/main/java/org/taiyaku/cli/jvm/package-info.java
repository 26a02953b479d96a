/** What the command line does to the JVM that runs it, which a library may not. */
@NullMarked
package org.taiyaku.cli.jvm;

import org.jspecify.annotations.NullMarked;
