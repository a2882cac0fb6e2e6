/** A small shop. Nothing in it names the database: the URL decides. */
@NullMarked
package dev.accordjdbc.shop;

import org.jspecify.annotations.NullMarked;
