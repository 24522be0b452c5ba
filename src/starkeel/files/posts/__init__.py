"""What players paste: posts with files and codes in them, and designs typed as plain lists."""
