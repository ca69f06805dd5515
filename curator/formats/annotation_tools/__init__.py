"""Label Studio and doccano, in and out."""
