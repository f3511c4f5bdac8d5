"""The code cells' views. Their worker is sealed first, by web/runtime/boot/seal.ts."""
